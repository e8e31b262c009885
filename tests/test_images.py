"""Pictures as people really save them."""

import io
import struct
import tracemalloc
import zlib

import numpy as np
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from skimage import data

from hogcourse import color_histogram, load_image

PHOTO = data.astronaut()[:96, 160:288]


def saved(picture, format, **options):
    buffer = io.BytesIO()
    picture = Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture
    picture.save(buffer, format, **options)
    return buffer.getvalue()


def assert_looks_like(image, expected):
    assert (image.shape, image.dtype) == (expected.shape, np.uint8)
    assert np.abs(image.astype(int) - expected).mean() < 4


def test_every_kind_of_source_gives_the_same_array(tmp_path):
    path = tmp_path / "é photo.PNG"
    path.write_bytes(saved(PHOTO, "png"))
    with Image.open(path) as opened:
        for source in (path, str(path), path.read_bytes(), opened, PHOTO, PHOTO / 255):
            assert_array_equal(load_image(source), PHOTO)
            assert load_image(source).flags.writeable


@pytest.mark.parametrize("format", ["jpeg", "png", "tiff", "webp", "heif"])
@pytest.mark.parametrize(("tag", "turns"), [(3, 2), (6, 1), (8, -1)])
def test_a_phone_photo_comes_upright(format, tag, turns):
    exif = Image.Exif()
    exif[0x0112] = tag
    file = saved(np.rot90(PHOTO, turns), format, exif=exif.tobytes(), quality=95)
    assert_looks_like(load_image(file), PHOTO)
    opened = Image.open(io.BytesIO(file))
    for _ in range(2):
        assert_looks_like(load_image(opened), PHOTO)


def test_a_red_cmyk_jpeg_is_red():
    file = saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "jpeg")
    assert_allclose(load_image(file)[4, 4], (255, 0, 0), atol=2)


@pytest.mark.parametrize("format", ["png", "gif"])
def test_a_palette_gives_true_colours_and_white_for_transparency(format):
    picture = Image.frombytes("P", (2, 1), bytes([0, 1]))
    picture.putpalette([10, 200, 30, 0, 0, 0])
    assert load_image(saved(picture, format, transparency=1)).tolist() == [
        [[10, 200, 30], [255] * 3]
    ]


@pytest.mark.parametrize("channels", [2, 4])
def test_transparency_lies_on_white(channels):
    pixels = np.zeros((1, 3, channels), np.uint8)
    pixels[..., -1] = (0, 128, 255)
    for source in (pixels, saved(pixels, "png")):
        assert load_image(source).tolist() == [[[255] * 3, [127] * 3, [0] * 3]]


@pytest.mark.parametrize("format", ["png", "tiff", "ppm"])
def test_16_bits_are_scaled(format):
    file = saved(np.array([[0, 1000, 65535]], np.uint16), format)
    assert load_image(file)[0, :, 1].tolist() == [0, 4, 255]


def test_a_heic_opens_whatever_its_name(tmp_path):
    (tmp_path / "IMG_1.png").write_bytes(saved(PHOTO, "heif", quality=95))
    assert_looks_like(load_image(tmp_path / "IMG_1.png"), PHOTO)


@given(arrays(np.uint8, (3, 5)))
def test_every_type_of_array_round_trips(grey):
    for array in (grey, grey[..., None], grey / 255, grey.astype(int), grey.astype("u2") * 257):
        assert_array_equal(load_image(array), np.dstack([grey] * 3))


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "empty"),
        (b"shopping list", "not a picture"),
        (saved(PHOTO, "jpeg")[:1500], "cut short"),
    ],
    ids=["empty", "text", "half"],
)
def test_a_broken_file_is_named_with_its_cause(tmp_path, contents, cause):
    (tmp_path / "holiday.jpg").write_bytes(contents)
    with pytest.raises(ValueError, match=rf"holiday\.jpg.*{cause}"):
        load_image(tmp_path / "holiday.jpg")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["jpeg", "png", "gif", "heif", "webp", "bmp", "tiff"])
def test_a_file_cut_anywhere_is_a_value_error(format):
    file = saved(PHOTO, format)
    for length in np.geomspace(1, 0.9 * len(file), 20).astype(int):
        with pytest.raises(ValueError, match="Cannot read"):
            load_image(file[:length])


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(FileNotFoundError, match="nothing"):
        load_image(tmp_path / "nothing.jpg")
    with pytest.raises(ValueError, match="picture file"):
        load_image(tmp_path)


@given(
    st.sampled_from(
        [
            np.zeros(5),
            np.zeros((0, 4)),
            np.zeros((3, 8, 8)),
            np.full((2, 2), 255.0),
            np.full((2, 2), np.nan),
            np.full((2, 2), -3),
            None,
        ]
    )
)
def test_what_is_not_a_picture_is_refused(source):
    with pytest.raises(ValueError, match="picture"):
        load_image(source)


def test_50_megapixels_need_modest_memory():
    file = saved(Image.new("RGB", (8660, 5774), "red"), "jpeg")
    tracemalloc.start()
    histogram = color_histogram(file, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert histogram.tolist() == [0, 1, 1, 0, 1, 0]
    assert peak < 500e6


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [9000, 12_000, 60_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(side):
    file = bytearray(saved(PHOTO, "png"))
    file[16:24] = struct.pack(">II", side, side)
    file[29:33] = struct.pack(">I", zlib.crc32(file[12:29]))
    with pytest.raises(ValueError, match="limit is 80 megapixels"):
        load_image(file)


def exif_block(*entries):
    """Orientation 6 and further raw `(tag, type, count, four bytes)` entries, however wrong."""
    entries = [(0x0112, 3, 1, struct.pack("<HH", 6, 0)), *entries]
    table = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + table + bytes(4)


def with_segment(jpeg, marker, content):
    return jpeg[:2] + struct.pack(">BBH", 255, marker, len(content) + 2) + content + jpeg[2:]


INCHES = (0x0128, 3, 1, b"\2\0\0\0")
FAULTY_EXIF = {
    "resolution as text": exif_block((0x011A, 2, 3, b"72\0\0"), INCHES),
    "resolution as one letter": exif_block((0x011A, 2, 2, b"7\0\0\0"), INCHES),
    "negative altitude": exif_block((0x8825, 4, 1, struct.pack("<I", 38)))
    + struct.pack("<HHHIIIii", 1, 6, 10, 1, 56, 0, -5, 1),
    "pointer to nowhere": exif_block((0x8769, 4, 1, b"\xff\xff\0\0")),
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("format", ["jpeg", "png", "webp"])
@pytest.mark.parametrize("fault", FAULTY_EXIF)
def test_a_fault_in_exif_costs_neither_the_picture_nor_its_turn(format, fault):
    file = saved(np.rot90(PHOTO), format, exif=FAULTY_EXIF[fault], quality=95)
    assert_looks_like(load_image(file), PHOTO)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(
    st.sampled_from([0xE0, 0xE1, 0xE2, 0xED, 0xFE]),
    st.sampled_from([b"JFIF", b"Exif\0\0II*\0", b"ICC_PROFILE\0", b"MPF\0", b"Photoshop 3.0\0"]),
    st.binary(max_size=30),
)
def test_no_rubbish_in_a_jpegs_metadata_changes_its_pixels(marker, start, rubbish):
    clean = saved(PHOTO, "jpeg")
    assert_array_equal(load_image(with_segment(clean, marker, start + rubbish)), load_image(clean))


@pytest.mark.parametrize("place", [33, -12], ids=["before the pixels", "after them"])
@pytest.mark.parametrize(
    ("chunk", "checksum_error"),
    [(b"tEXtTitle\0mine", 1), (b"pHYs\0", 0), (b"zTXtTitle\0\0" + zlib.compress(bytes(10**7)), 0)],
    ids=["checksum", "short", "huge"],
)
def test_a_fault_in_a_pngs_metadata_does_not_change_its_pixels(chunk, checksum_error, place):
    clean = saved(PHOTO, "png")
    added = struct.pack(">I", len(chunk) - 4) + chunk
    added += struct.pack(">I", zlib.crc32(chunk) ^ checksum_error)
    assert_array_equal(load_image(clean[:place] + added + clean[place:]), PHOTO)


def tiff(pixels, **options):
    buffer = io.BytesIO()
    tifffile.imwrite(buffer, pixels, **options)
    return buffer.getvalue()


@pytest.mark.parametrize(("dtype", "most"), [("?", 1), ("u1", 255), ("u2", 65535), ("f4", 1)])
def test_a_tiff_in_which_zero_is_white(dtype, most):
    file = tiff(np.array([[0, most]], dtype), photometric="miniswhite")
    assert load_image(file)[0, :, 0].tolist() == [255, 0]


@pytest.mark.parametrize(
    ("pixels", "cause"),
    [
        (np.array([[-100, -1, 100]], "i1"), "negative"),
        (np.array([[-30000, -100, 30000]], "i2"), "negative"),
        (np.array([[0, 70000, 2**32 - 1]], "u4"), "32-bit"),
        (np.array([[0, 128, 255]], "u4"), "32-bit"),
        (np.array([[0, 128, 255]], "i4"), "32-bit"),
        (np.array([[0, 5, 900]], "f4"), "from 0 to 1"),
        (np.full((4, 4, 3), 0.5, "f4"), "floating-point"),
    ],
)
def test_a_tiff_with_no_known_white_is_refused_with_the_cause(pixels, cause):
    with pytest.raises(ValueError, match=cause):
        load_image(tiff(pixels, photometric="rgb" if pixels.ndim == 3 else "minisblack"))


def test_a_32_bit_pillow_image_is_refused_like_its_file():
    with pytest.raises(ValueError, match="32-bit"):
        load_image(Image.fromarray(np.array([[0, 128, 255]], np.int32)))


def test_a_tilde_means_home_only_where_a_shell_would_say_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for folder in ("home", "~drafts"):
        (tmp_path / folder).mkdir()
    for name in ("~WRD0001.jpg", "~root", "~drafts/a.png", "home/b.png"):
        (tmp_path / name).write_bytes(saved(PHOTO, "png"))
    for path in ("~WRD0001.jpg", "~root", "~drafts/a.png", "~/b.png"):
        assert_array_equal(load_image(path), PHOTO)
