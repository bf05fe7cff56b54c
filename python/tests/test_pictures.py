"""Pictures as other people's libraries write them."""

import base64
import io
import pickle
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

import paraph
from paraph import synth


def drawn(attempt, signer=1):
    ink = synth.derive_scan(synth.Signer(signer).sign(attempt)).to_arrays()["ink"]
    return ImageOps.expand(Image.fromarray(255 - ink), 40, 255)


def saved(picture, format, **options):
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def transparent(picture, colour):
    layer = Image.new("RGBA", picture.size, colour)
    layer.putalpha(ImageOps.invert(picture))
    return layer


def turned_by_exif(picture, format):
    exif = Image.Exif()
    exif[274] = 6
    return saved(picture.rotate(90, expand=True), format, exif=exif)


def two_level(picture):
    return picture.point(lambda grey: 255 * (grey > 190)).convert("1")


def coloured(picture):
    return ImageOps.colorize(picture, "navy", "khaki")


def standard_fax(picture):
    squat = two_level(picture.resize((picture.width, picture.height // 2), Image.Resampling.BOX))
    return saved(squat, "TIFF", compression="group3", dpi=(204, 102))


FORMS = {
    "png": lambda own: saved(own, "PNG"),
    "png, 16 bits": lambda own: saved(Image.fromarray(np.asarray(own, np.uint16) * 257), "PNG"),
    "png, palette": lambda own: saved(coloured(own).quantize(16), "PNG"),
    "png, dark on nothing": lambda own: saved(transparent(own, "black"), "PNG"),
    "png, white on nothing": lambda own: saved(transparent(own, "white"), "PNG"),
    "jpeg": lambda own: saved(coloured(own), "JPEG", quality=60),
    "jpeg, progressive": lambda own: saved(own, "JPEG", progressive=True),
    "jpeg, cmyk": lambda own: saved(coloured(own).convert("CMYK"), "JPEG"),
    "jpeg, exif": lambda own: turned_by_exif(own, "JPEG"),
    "jpeg, trailer": lambda own: saved(own, "JPEG") + b"a phone's video",
    "bmp": lambda own: saved(coloured(own), "BMP"),
    "bmp, 1 bit": lambda own: saved(two_level(own), "BMP"),
    "webp": lambda own: saved(coloured(own), "WEBP"),
    "webp, on nothing": lambda own: saved(transparent(own, "blue"), "WEBP", lossless=True),
    "tiff": lambda own: saved(coloured(own), "TIFF", compression="tiff_lzw"),
    "tiff, 1 bit": lambda own: saved(two_level(own), "TIFF", compression="packbits"),
    "tiff, 16 bits": lambda own: saved(Image.fromarray(np.asarray(own, np.uint16) * 257), "TIFF"),
    "tiff, palette": lambda own: saved(coloured(own).quantize(64), "TIFF", compression="tiff_adobe_deflate"),
    "tiff, cmyk": lambda own: saved(coloured(own).convert("CMYK"), "TIFF"),
    "tiff, jpeg": lambda own: saved(coloured(own).convert("YCbCr"), "TIFF", compression="jpeg"),
    "tiff, on nothing": lambda own: saved(transparent(own, "black"), "TIFF"),
    "tiff, turned": lambda own: turned_by_exif(own, "TIFF"),
    "tiff, huffman": lambda own: saved(two_level(own), "TIFF", compression="tiff_ccitt"),
    "tiff, group 3": lambda own: saved(two_level(own), "TIFF", compression="group3"),
    "tiff, group 3 2D": lambda own: saved(two_level(own), "TIFF", compression="group3", tiffinfo={292: 5}),
    "tiff, group 4": lambda own: saved(two_level(own), "TIFF", compression="group4", strip_size=999),
    "tiff, fill order 2": lambda own: saved(two_level(own), "TIFF", compression="group4", tiffinfo={266: 2}),
    "tiff, standard fax": standard_fax,
    "pdf": lambda own: saved(coloured(own), "PDF", resolution=300),
    "pdf, fax": lambda own: saved(two_level(own), "PDF", resolution=200),
    "pdf, a pixel a point": lambda own: saved(own, "PDF"),
    "data url": lambda own: b"data:image/png;base64," + base64.b64encode(saved(transparent(own, "black"), "PNG")),
    "data url, quoted": lambda own: (
        b'\xef\xbb\xbf"data:image/jpeg;base64,%s"\r\n' % base64.b64encode(saved(own, "JPEG"))
    ),
}


@pytest.fixture(scope="module")
def template():
    return paraph.enroll([saved(drawn(attempt), "PNG") for attempt in range(1, 6)])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_ink(template, form):
    assert template.verify(FORMS[form](drawn(2))).copy_of == 1
    (box,), (plain,) = (paraph.inspect(FORMS[own](drawn(2)))["signatures"] for own in (form, "png"))
    assert box["width"] / box["height"] == pytest.approx(plain["width"] / plain["height"], rel=0.05)


@pytest.mark.parametrize("form", FORMS)
def test_a_file_that_is_cut_short_or_mangled_never_gives_half_a_signature(template, form):
    whole, rng = FORMS[form](drawn(2)), np.random.default_rng(0)
    for length in (5, 40, len(whole) // 3, len(whole) * 2 // 3):
        with pytest.raises(paraph.InputError):
            paraph.parse(whole[:length])
    for _ in range(6):
        mangled = np.frombuffer(whole, np.uint8).copy()
        mangled[rng.integers(min(len(whole), rng.choice([200, 10**9])), size=3)] = rng.integers(256, size=3)
        try:
            assert np.isfinite(template.verify(mangled.tobytes()).score)
        except paraph.InputError as error:
            assert "gave up" not in str(error)


@pytest.mark.parametrize("format", ["PDF", "TIFF"])
def test_pages_are_searched_listed_and_chosen(template, format):
    pages = [Image.new("L", (600, 400), 255), drawn(1), drawn(3)]
    file = saved(pages[0], format, save_all=True, append_images=pages[1:], resolution=300)
    assert [(own["page"], own["region"]) for own in paraph.inspect(file)["signatures"]] == [(2, 1), (3, 1)]
    with pytest.raises(paraph.InputError, match="2 signatures; choose one with page= and region="):
        paraph.parse(file)
    with pytest.raises(paraph.InputError, match="blank"):
        paraph.parse(file, page=1)
    assert template.verify(paraph.parse(file, page=3)).copy_of == 2
    assert template.verify(paraph.parse(file, page=2, region=(0, 0, 2000, 2000))).copy_of == 0
    assert [template.verify(own).copy_of for own in paraph.read_all(file)] == [0, 2]


def test_a_picture_past_the_limit_is_refused_before_it_is_decoded():
    def chunk(name, content):
        return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))

    png = (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", 12000, 12000, 8, 0, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )
    tiff = saved(Image.new("1", (12000, 12000)), "TIFF", compression="group4")
    pdf = saved(Image.new("L", (1000, 1000)), "PDF")
    vast_page = saved(Image.new("L", (120, 120)), "PDF", resolution=0.72)
    widened = [pdf.replace(b"/Width 1000\n", wide) for wide in (b"/Width 999999\n", b"/W 999999 /Width 1000\n")]
    for file in (png, tiff, *widened, vast_page, saved(Image.new("1", (70000, 1)), "PNG")):
        with pytest.raises(paraph.InputError, match="the limit is 120 million"):
            paraph.parse(file)


@pytest.mark.parametrize("size", [14, 24, 48, 110])
@pytest.mark.parametrize(
    "text", ["Signature", "Please sign within the box.\nAccount 48-2207, 3 May 2027", "PAID IN FULL"]
)
def test_print_alone_is_an_error(text, size):
    page = Image.new("L", (size * 24, size * 5), 250)
    ImageDraw.Draw(page).text((size, size), text, 20, ImageFont.load_default(size))
    with pytest.raises(paraph.InputError, match="no signature"):
        paraph.parse(saved(page, "PNG"))


def test_a_signature_over_a_stamp_is_not_enrolled():
    page = drawn(1)
    stamp, middle = ImageDraw.Draw(page), (page.width / 2, page.height / 2)
    stamp.text(
        middle, "ACME TRADING LIMITED\nBoard of directors\nREGISTERED OFFICE", 70, ImageFont.load_default(34), "mm"
    )
    with pytest.raises(paraph.EnrollmentError, match="over a stamp"):
        paraph.enroll([saved(page, "PNG")])


def test_a_scan_is_its_ink_in_arrays_and_pickles(template):
    sample = paraph.parse(saved(drawn(0), "PNG"))
    again = pickle.loads(pickle.dumps(sample))
    assert (sample.kind, sample.duration_s) == ("scan", None)
    assert np.array_equal(again.to_arrays()["ink"], sample.to_arrays()["ink"])
    assert pickle.loads(pickle.dumps(template)).verify(again) == template.verify(sample)
    for ink in (np.zeros((50, 50)), np.full((50, 50), 300), np.full((50, 50), np.nan), np.zeros((0, 9))):
        with pytest.raises(paraph.InputError):
            paraph.Sample.scan(ink)


def test_a_batch_gives_a_dict_a_row(tmp_path):
    for name, picture in {"a": drawn(1), "b": drawn(2), "own": drawn(0), "other": drawn(0, 2)}.items():
        picture.save(tmp_path / f"{name}.png")
    (tmp_path / "cards.csv").write_text("signer,file\nada,a.png\nada,b.png\n")
    (tmp_path / "forms.csv").write_text("signer,file\nada,own.png\nada,other.png\nada,lost.png\n")
    assert paraph.enroll_batch(tmp_path / "cards.csv", tmp_path / "t") == [
        {"signer": "ada", "references": 2, "error": None}
    ]
    rows = paraph.verify_batch(tmp_path / "forms.csv", tmp_path / "t", output=tmp_path / "out.csv")
    assert [row.get("decision") for row in rows] == ["accept", "reject", None]
    assert "lost.png" in rows[2]["error"] and len((tmp_path / "out.csv").read_text().splitlines()) == 4
