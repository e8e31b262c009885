// The camera. It is on only between `start` and `stop`, and keeps no frame.

/** @import {Pair} from "./types.js" */
import { make, penOf } from "./dom.js";

/** @type {Record<string, string>} */
const EXCUSES = {
  NotAllowedError: "The camera was not allowed. To use it, allow it in the browser's address bar.",
  NotFoundError: "No camera was found. You can upload a photo or draw one instead.",
  NotReadableError: "The camera could not be started. Another program may be using it.",
};

export class Camera {
  #video = Object.assign(make("video"), { muted: true, playsInline: true });
  /** @type {MediaStream | null} */
  #stream = null;
  isOn = false;

  /**
   * @param {Pair} size
   * @param {{frame: () => void, ended: () => void}} listener
   */
  constructor([width, height], listener) {
    this.canvas = make("canvas", { width: `${width}`, height: `${height}` });
    this.listener = listener;
  }

  /** Rejects with a sentence for the learner if there is no camera to be had. */
  async start() {
    if (!navigator.mediaDevices) {
      throw new Error("The browser offers the camera only to pages on localhost or https.");
    }
    this.isOn = true;
    try {
      const video = { width: 640, height: 480, facingMode: "user" };
      const stream = await navigator.mediaDevices.getUserMedia({ video });
      // The learner may have stopped, or stopped and started, while the browser was asking.
      if (!this.isOn || this.#stream) return stream.getTracks().forEach((track) => track.stop());
      this.#video.srcObject = this.#stream = stream;
      stream.getTracks()[0].addEventListener("ended", this.listener.ended);
      await this.#video.play();
      const next = () => {
        if (this.#stream !== stream) return;
        this.listener.frame();
        this.#video.requestVideoFrameCallback(next);
      };
      this.#video.requestVideoFrameCallback(next);
    } catch (error) {
      if (!this.isOn) return;
      this.stop();
      const { name } = /** @type {Error} */ (error);
      throw new Error(EXCUSES[name] ?? EXCUSES.NotReadableError, { cause: error });
    }
  }

  stop() {
    this.#stream?.getTracks().forEach((track) => track.stop());
    this.#video.srcObject = this.#stream = null;
    this.isOn = false;
  }

  /** The middle of the present frame, as in a mirror. */
  capture() {
    const { width, height } = this.canvas;
    const { videoWidth, videoHeight } = this.#video;
    const pen = penOf(this.canvas, { willReadFrequently: true });
    const scale = Math.max(width / videoWidth, height / videoHeight);
    if (this.#stream) {
      pen.setTransform(-scale, 0, 0, scale, width / 2, height / 2);
      pen.drawImage(this.#video, -videoWidth / 2, -videoHeight / 2);
    }
    return this.canvas;
  }
}
