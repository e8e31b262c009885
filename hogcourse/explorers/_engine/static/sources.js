// Where the picture comes from: the menu, a file, the sketch pad or the camera.

/** @import {Pair, Reply} from "./types.js" */
/** @import {Link} from "./link.js" */
import { Camera } from "./camera.js";
import { make, makeButton, penOf, setOptions, setText } from "./dom.js";
import { SketchPad } from "./sketch.js";

const [CAMERA, SKETCH] = ["camera", "sketch pad"];
const PART = 4e6; // bytes; Jupyter drops a message of over 10 MB
const LARGEST_FILE = 250e6;
const MOST_PIXELS = 80e6; // as in images.py
// Only the website decodes files, and its Python would search a phone's whole photo too slowly.
const LONGEST_DECODED = 1280;

export class Sources {
  #menu = make("select", { "aria-label": "Picture" });
  #file = make("input", { type: "file", accept: "image/*,.heic,.heif", hidden: "" });
  #sketchButton = makeButton("Sketch", () => this.#sketch());
  #cameraButton = makeButton("Camera", () => void this.#film());
  element = make(
    "div",
    { class: "hog-sources" },
    this.#menu,
    makeButton("Upload", () => this.#file.click()),
    this.#sketchButton,
    this.#cameraButton,
    this.#file,
  );
  /** The picture to go back to when the camera stops. */
  #resting = "";
  #shown = "";
  #uploads = Promise.resolve();

  /**
   * @param {Link} link
   * @param {Pair} frameSize
   * @param {boolean} decodes Whether the browser decodes files, and not Python.
   * @param {(sentence: string) => void} complain
   */
  constructor(link, frameSize, decodes, complain) {
    this.link = link;
    this.decodes = decodes;
    this.complain = complain;
    this.pad = new SketchPad(frameSize, () => this.#sendFrame(SKETCH, () => this.pad.canvas));
    this.camera = new Camera(frameSize, {
      frame: () => this.#sendFrame(CAMERA, () => this.camera.capture()),
      ended: () => this.stopCamera(),
    });
    this.#menu.addEventListener("change", () => this.#choose(this.#menu.value));
    // Another explorer may have been given a photo since the last reply.
    for (const type of ["pointerenter", "focus"]) {
      this.#menu.addEventListener(type, () => void link.post(null, { topic: "sources" }));
    }
    this.#file.addEventListener("change", () => {
      this.open([...(this.#file.files ?? [])]);
      this.#file.value = ""; // so that the same file can be chosen again
    });
  }

  /** The sketch pad, while it is the source. */
  get tiles() {
    return this.#shown === SKETCH ? [this.pad] : [];
  }

  /** @param {Reply} reply */
  show({ source, sources }) {
    const isFirst = !this.#shown;
    this.#shown = source ?? "";
    if (source !== CAMERA) this.#resting = this.#shown;
    this.#resting ||= sources[0];
    // After a reload Python may still hold a frame from a camera or a pad that has gone.
    if (isFirst && !sources.includes(this.#shown)) this.#choose(sources[0]);
    // Live frames are always waiting, and a reply to one is not out of date.
    if (!this.link.isWaiting("source") || !sources.includes(this.#shown)) {
      setOptions(this.#menu, [...new Set([...sources, this.#shown])]);
      if (this.#menu.value !== this.#shown) this.#menu.value = this.#shown;
    }
    this.#labelButtons();
  }

  stopCamera() {
    if (this.camera.isOn) this.#choose(this.#resting);
  }

  /** @param {File[]} files */
  open(files) {
    this.stopCamera();
    for (const file of files) {
      this.#uploads = this.#uploads
        .then(() => {
          if (file.size > LARGEST_FILE) throw new Error(`the limit is ${LARGEST_FILE / 1e6} MB`);
          return this.decodes ? this.#sendPixels(file) : this.#sendFile(file);
        })
        .catch(({ message }) =>
          this.complain(`Cannot read ${file.name}: ${message.replace(/\.$/, "")}.`),
        );
    }
  }

  /** @param {string} name */
  #choose(name) {
    this.camera.stop();
    this.#labelButtons();
    if (name === SKETCH) this.pad.changed();
    else void this.link.post({ type: "source", name }, { topic: "source" });
  }

  #sketch() {
    if (this.#shown === SKETCH && !this.camera.isOn) this.pad.clear();
    else this.#choose(SKETCH);
  }

  async #film() {
    if (this.camera.isOn) return this.stopCamera();
    this.complain("");
    const starting = this.camera.start();
    this.#labelButtons();
    await starting.catch(({ message }) => this.complain(message));
    this.#labelButtons();
  }

  #labelButtons() {
    setText(this.#sketchButton, this.#shown === SKETCH ? "Clear" : "Sketch");
    setText(this.#cameraButton, this.camera.isOn ? "Stop camera" : "Camera");
    this.#cameraButton.classList.toggle("hog-recording", this.camera.isOn);
  }

  /**
   * @param {string} name
   * @param {() => HTMLCanvasElement} canvas
   */
  #sendFrame(name, canvas) {
    const event = { type: "frame", name, width: this.pad.canvas.width };
    void this.link.post(event, { topic: "source", bytes: () => bytesOf(canvas()) });
  }

  /** @param {File} file */
  async #sendFile(file) {
    for (let offset = 0, last = false; !last; offset += PART) {
      const part = await file.slice(offset, offset + PART).arrayBuffer();
      last = offset + PART >= file.size;
      await this.link.post({ type: "file", name: file.name, offset, last }, { bytes: () => part });
    }
  }

  /** @param {File} file */
  async #sendPixels(file) {
    const bitmap = await createImageBitmap(file).catch(() => {
      throw new Error("this browser cannot open it as a picture. Use a JPEG or PNG file");
    });
    if (bitmap.width * bitmap.height > MOST_PIXELS) {
      throw new Error(`the limit is ${MOST_PIXELS / 1e6} megapixels, so shrink it first`);
    }
    const scale = Math.min(1, LONGEST_DECODED / Math.max(bitmap.width, bitmap.height));
    const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
    const canvas = make("canvas", { width: `${width}`, height: `${height}` });
    const pen = penOf(canvas, { willReadFrequently: true });
    pen.fillStyle = "#fff"; // transparent parts lie on white, as in load_image
    pen.fillRect(0, 0, width, height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    await this.link.post(
      { type: "pixels", name: file.name, width, shrunk: scale < 1 },
      { bytes: () => bytesOf(canvas) },
    );
  }
}

/** @param {HTMLCanvasElement} canvas */
function bytesOf(canvas) {
  return /** @type {ArrayBuffer} */ (
    penOf(canvas).getImageData(0, 0, canvas.width, canvas.height).data.buffer
  );
}
