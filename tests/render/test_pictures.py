import io
import re
import subprocess
from base64 import b64decode, b64encode

import pikepdf
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from hexkit.campaign.folder import read_folder
from hexkit.campaign.pictures import picture_of
from hexkit.play.game import open_game
from hexkit.render.pictures import file_job, pixels_job
from tests.render.pdf.reading import jobs_of, opened, page_texts
from tests.support import hexkit, read_files, write_files

RED, BLUE = (255, 0, 0), (0, 0, 255)


def campaign(path, source, hexes=1):
    key = "\n".join(f'00{row:02} = "![The mill]({path})"' for row in range(hexes))
    head = f'title = "T"\nrules = "threat-dice"\nseed = 1\nplayers = "![The mill]({path})"\n'
    grid = "F\n" * hexes
    return {
        "campaign.toml": f'{head}[map]\ngrid = """\n{grid}"""\n[party]\nstart = "0000"\n[hex]\n{key}',
        path: source,
    }


def read(folder, path, source):
    game = open_game(read_folder(write_files(folder, campaign(path, source))))
    warnings = [line for line in hexkit("check", folder).stderr.splitlines() if "picture" in line]
    return picture_of(game.campaign.pictures[path]), warnings


def pixels(folder, path, source):
    return Image.open(io.BytesIO(pixels_job(read(folder, path, source)[0]).run()))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def halves(mode="RGB", left=RED, right=BLUE):
    image = Image.new(mode, (64, 32), left)
    image.paste(right, (32, 0, 64, 32))
    return image


def exif(tags):
    found = Image.Exif()
    found.update(tags)
    return found


def png_text(words):
    info = PngImagePlugin.PngInfo()
    info.add_text("Comment", words)
    return info


def svg(inside="", before=""):
    start = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" width="80" height="40">'
    return f'{before}{start}{inside}<rect width="40" height="40" fill="#f00"/></svg>'.encode()


def hue(words):
    return (len(words) * 20, 9, 9)


HIDING = {
    "exif.jpg": lambda words: saved(halves(), "JPEG", exif=exif({0x010E: words}), comment=words),
    "xmp.webp": lambda words: saved(halves(), "WEBP", xmp=words.encode()),
    "text.png": lambda words: saved(halves(), "PNG", pnginfo=png_text(words)),
    "trailing.png": lambda words: saved(halves(), "PNG") + words.encode(),
    "transparent.png": lambda words: saved(halves("RGBA", (*RED, 255), (*hue(words), 0)), "PNG"),
    "frames.gif": lambda words: saved(
        halves(), "GIF", save_all=True, append_images=[halves(left=hue(words))]
    ),
    "comment.svg": lambda words: svg(f"<title>{words}</title>", f"<!-- {words} -->"),
    "layer.svg": lambda words: svg(f'<g display="none"><text y="20">{words}</text></g>'),
    "off-canvas.svg": lambda words: svg(f'<text y="90">{words}</text>'),
    "covered.svg": lambda words: svg(f'<text x="3" y="20" font-size="5">{words}</text>'),
}


@pytest.mark.parametrize("path", HIDING)
def test_what_a_picture_hides_changes_neither_its_name_nor_its_file(tmp_path, path):
    one, other = (read(tmp_path, path, HIDING[path](words))[0] for words in ("the mayor", "the cook"))
    assert one.source != other.source
    assert one.name == other.name != ""
    assert file_job(one).run() == file_job(other).run()


def test_no_byte_of_the_players_folder_depends_on_it(tmp_path):
    kits = []
    for words in ("the mayor", "the cook"):
        write_files(tmp_path / words, campaign("exif.jpg", HIDING["exif.jpg"](words)))
        assert (
            hexkit("build", tmp_path / words, "-o", tmp_path / f"{words} kit", "--only", "site").exit_code
            == 0
        )
        kits.append(read_files(tmp_path / f"{words} kit/players"))
    assert kits[0] == kits[1]
    assert sum(path.endswith(".jpg") for path in kits[0]) == 1


def test_pictures_that_differ_in_one_pixel_have_different_names(tmp_path):
    plain, marked = Image.new("RGB", (2000, 900)), Image.new("RGB", (2000, 900))
    marked.putpixel((5, 5), (1, 0, 0))
    assert len({read(tmp_path, "p.png", saved(image, "PNG"))[0].name for image in (plain, marked)}) == 2


def test_a_photo_is_turned_upright(tmp_path):
    image = pixels(tmp_path, "p.jpg", saved(halves(), "JPEG", exif=exif({0x0112: 6})))
    assert image.size == (32, 64)
    assert image.getpixel((16, 8)) == pytest.approx(RED, abs=8)


def test_a_colour_profile_is_applied(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    image = pixels(tmp_path, "p.png", saved(halves(), "PNG", icc_profile=swapped))
    assert image.getpixel((0, 0)) == pytest.approx(BLUE, abs=2)
    assert image.info == {}


def test_sixteen_bit_grey_keeps_its_greys(tmp_path):
    assert (
        pixels(tmp_path, "p.png", saved(Image.new("I;16", (4, 4), 128 * 257), "PNG")).getpixel((0, 0))
        == (128,) * 3
    )


def test_a_large_picture_is_cut_down_to_print_resolution(tmp_path):
    assert pixels(tmp_path, "p.jpg", saved(Image.new("RGB", (6000, 300)), "JPEG")).size == (2400, 120)


def test_a_drawing_keeps_its_size_on_the_page(tmp_path):
    picture = read(tmp_path, "p.svg", svg())[0]
    frame, _, png = file_job(picture).run().partition(b"base64,")
    assert b'width="80" height="40"' in frame
    assert Image.open(io.BytesIO(b64decode(png.partition(b'"')[0]))).size == (1200, 600)


def test_an_svg_cannot_pull_in_another_file(tmp_path):
    other = write_files(tmp_path, {"other.png": saved(halves(), "PNG")}) / "other.png"
    link = f'<image x="40" width="40" height="40" x:href="{other}"/>'
    nested = (
        f'<image width="80" height="40" href="data:image/svg+xml;base64,{b64encode(svg(link)).decode()}"/>'
    )
    filtered = (
        f'<filter id="f"><feImage href="{other}"/></filter><rect width="80" height="40" filter="url(#f)"/>'
    )
    for inside in (nested, filtered, link):
        assert pixels(tmp_path, "p.svg", svg(inside)).getpixel((900, 300))[3] == 0
    assert (
        'campaign.toml:4: warning: the picture "p.svg" is drawn without'
        in read(tmp_path, "p.svg", svg(link))[1][0]
    )


def test_blurred_text_is_printed_as_pixels(tmp_path):
    blurred = '<filter id="b"><feGaussianBlur stdDeviation="4"/></filter><text x="41" y="20" filter="url(#b)">mayor</text>'
    handout = jobs_of(tmp_path, campaign("p.svg", svg(blurred)))["handout.pdf"].run()
    assert "mayor" not in " ".join(page_texts(handout))
    page = subprocess.run(["pdftoppm", "-r", "50", "-"], input=handout, capture_output=True).stdout
    assert re.search(rb"([\xfc-\xff][\0-\3]{2}){4}", page)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (lambda: b"", "the file is empty"),
        (lambda: b"just words", "it is damaged"),
        (lambda: b"<html>404</html>", "it is damaged"),
        (lambda: svg()[:-3], "it is damaged"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg" width="0" height="9"/>', "it is damaged"),
        (lambda: saved(halves(), "PNG")[:20], "it is damaged"),
        (lambda: saved(Image.new("1", (11_000, 10_000)), "PNG"), "it has over 100 million pixels"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_a_warning_and_its_description_stands_in(tmp_path, source, cause):
    (warning,) = read(tmp_path, "p.png", source())[1]
    assert warning.startswith(f'campaign.toml:4: warning: the picture "p.png" is left out, as {cause}')
    assert b"<p>The mill</p>" in jobs_of(tmp_path)["booklet.html"].run()


def test_a_picture_in_many_hexes_is_held_once(tmp_path):
    jobs = jobs_of(tmp_path, campaign("p.jpg", saved(halves(), "JPEG"), hexes=26))
    assert jobs["booklet.html"].run().count(b"data:image/jpeg") == 1
    with opened(jobs["booklet.pdf"].run()) as pdf:
        assert (
            sum(isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Image" for each in pdf.objects)
            == 1
        )
