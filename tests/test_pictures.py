"""Picture files, and recordings that are made of pictures."""

import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import films
from affectcore import InputError, media

PAGES = [Image.fromarray(films.picture(number)) for number in range(5)]


@pytest.mark.parametrize("name", ["a.webp", "a.png", "a.avif"])
def test_an_animation_gives_each_frame_at_its_time(tmp_path, name):
    path = tmp_path / name
    PAGES[0].save(path, save_all=True, append_images=PAGES[1:], duration=[40, 40, 200, 40, 40])
    expected = [(n, time, n) for n, time in enumerate([0, 0.04, 0.08, 0.28, 0.32])]
    assert media.has_pages(path)
    assert_allclose(films.read(path), expected)
    assert_allclose(films.read(path, media.Sampler(None, 0.1, 0.3)), expected[3:4])


def test_an_animations_cover_is_no_frame(tmp_path):
    path = tmp_path / "a.png"
    PAGES[4].save(path, save_all=True, append_images=PAGES[:2], default_image=True, duration=50)
    assert_allclose(films.read(path), [(0, 0, 0), (1, 0.05, 1)])


@pytest.mark.parametrize("channels", [1, 3])
@pytest.mark.parametrize("bits", [8, 12])
def test_a_tiff_gives_each_page(tmp_path, bits, channels):
    pages = [films.picture(n)[..., :channels].copy() for n in range(4)]
    cv2.imwritemulti(
        str(path := tmp_path / "a.tif"), pages if bits == 8 else [16 * np.uint16(p) for p in pages]
    )
    assert_allclose(films.read(path, frame_rate=4), [(n, n / 4, n) for n in range(4)])
    recording = media.open_recording(path)
    assert recording.is_rate_assumed
    assert_array_equal(list(recording.frames())[3].pixels, films.picture(3))


def test_a_thumbnail_or_a_second_view_is_no_frame(tmp_path):
    small = PAGES[1].resize((20, 12))
    small.encoderinfo = {"tiffinfo": {254: 1}}
    for name, kind in {"a.tif": "TIFF", "a.jpg": "MPO"}.items():
        PAGES[3].save(path := tmp_path / name, kind, save_all=True, append_images=[small])
        assert not media.has_pages(path) and films.number_in(media.read_picture(path)) == 3


def test_a_cut_animation_gives_its_first_frames(tmp_path):
    PAGES[0].save(path := tmp_path / "a.png", save_all=True, append_images=PAGES[1:], duration=100)
    path.write_bytes(path.read_bytes()[:-400])
    frames, error = films.read_damaged(path)
    assert len(frames) == 4 and "cut short: it ends at 0.40 s" in str(error)


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
def test_deep_pictures_use_their_whole_range(tmp_path, name, bits):
    colour = films.picture(5) // np.uint8([1, 2, 3])
    cv2.imwrite(str(tmp_path / name), np.uint16(colour) << (bits - 8))
    assert_array_equal(media.read_picture(tmp_path / name), colour)


def test_floats_are_shares_of_white(tmp_path):
    cv2.imwrite(str(tmp_path / "a.tif"), np.float32(films.picture(5)[..., 0] / 255))
    assert_array_equal(media.read_picture(tmp_path / "a.tif"), films.picture(5))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.heic", "HEIF"),
        ("heic.jpg", "HEIF"),
        ("a.avif", "AVIF"),
        ("a.jpg", "JPEG"),
        ("a.png", "PNG"),
        ("a.webp", "WEBP"),
        ("a.tif", "TIFF"),
    ],
)
def test_a_picture_is_turned_as_it_says(tmp_path, name, kind):
    pillow_heif.register_heif_opener()
    upright = films.picture(5) // np.uint8([1, 1, 2])
    for orientation, stored in {6: np.rot90(upright), 2: upright[:, ::-1]}.items():
        (exif := Image.Exif())[274] = orientation
        Image.fromarray(stored[..., ::-1]).save(tmp_path / name, kind, exif=exif.tobytes())
        assert np.abs(media.read_picture(tmp_path / name) - upright.astype(int)).mean() < 10


@pytest.mark.parametrize("side", [12_000, 30_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(tmp_path, side):
    PAGES[0].save(path := tmp_path / "a.png")
    content = bytearray(path.read_bytes())
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    path.write_bytes(content)
    with pytest.raises(InputError, match="too large"):
        media.read_picture(path)


def test_numbered_frames_are_in_natural_order_and_outlast_a_bad_one(tmp_path):
    names = ["t1_f2.jpeg", "t1_f03.png", "T1_f10.png", "t2_f1.png", "t10_f1.png"]
    for name, page in zip(names, PAGES, strict=True):
        page.save(tmp_path / name)
    expected = [(n, n / 10, n) for n in range(5)]
    assert_allclose(films.read(tmp_path, frame_rate=10), expected)
    (tmp_path / names[1]).write_text("no picture")
    frames, error = films.read_damaged(tmp_path)
    assert [frame[2] for frame in frames] == [0, 2, 3, 4] and "0.03 to 0.07 s" in str(error)
