"""The demo command where there is no display."""

import os
import subprocess
import sys

import numpy as np
import pytest
from desktops import new_desktop
from panda3d.core import Filename, Texture, load_prc_file_data, unload_prc_file
from PIL import Image, ImageSequence

from drivengine import RoadEditor

MAIN = "from drivengine_cli.main import main; main()"


@pytest.fixture
def town(tmp_path):
    path = tmp_path / "town.json"
    path.write_bytes(RoadEditor.grid_town(2).to_bytes())
    return path


def demo(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-c", MAIN, "demo", *arguments]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True)


def pixels_of(path):
    texture = Texture()
    with_own_size = load_prc_file_data("test", "textures-power-2 none")
    assert texture.read(Filename.from_os_specific(str(path)))
    unload_prc_file(with_own_size)
    rows = np.frombuffer(bytes(texture.get_ram_image_as("RGB")), np.uint8)
    return rows.reshape(texture.y_size, -1, 3)[::-1].astype(int)


# With an empty list of vendors, EGL finds no driver, as on a machine without Mesa.
@pytest.mark.parametrize(
    "variables", [{}, {"__EGL_VENDOR_LIBRARY_FILENAMES": ""}], ids=["gl", "no-gl"]
)
def test_a_screenshot_shows_the_town(town, tmp_path, variables):
    picture = tmp_path / "town.png"
    result = demo(town, "--seconds", "1", "--screenshot", picture, **variables)
    assert result.returncode == 0, result.stderr
    assert picture.read_bytes().startswith(b"\x89PNG")
    pixels = pixels_of(picture)
    assert pixels.shape == (720, 1280, 3)
    assert len(np.unique(pixels @ (1 << 16, 1 << 8, 1))) > 500
    red, green, blue = np.moveaxis(pixels, -1, 0)
    sky = (blue > 220) & (blue > red + 40)
    asphalt = (np.ptp(pixels, axis=-1) < 15) & (green > 55) & (green < 105)
    land = (green > red + 25) & (green > blue + 40)
    player = (red > 160) & (green > 70) & (green < 140) & (blue < 50)
    assert sky[:300].mean() > 0.05
    assert sky[400:].mean() < 0.001
    assert asphalt[400:].mean() > 0.2
    assert land[200:].mean() > 0.0005
    assert player[400:, 500:780].mean() > 0.03


def test_with_no_display_it_says_what_to_do(town):
    with new_desktop():  # there is now a server on :0, which nothing names
        result = demo(town, "--seconds", "1")
    assert result.returncode == 2
    assert "no display" in result.stderr
    assert "--screenshot" in result.stderr
    assert all(line.startswith(("error:", "Compiling")) for line in result.stderr.splitlines())


def test_more_bodies_than_cars_are_refused(town):
    result = demo(town, "--cars", "3", "--physical", "4")
    assert result.returncode == 2
    assert "--physical 4 is more than --cars 3" in result.stderr


@pytest.mark.parametrize("kind", ["webp", "gif"])
def test_an_animation_shows_a_ride_by_night(drivengine, town, tmp_path, kind):
    path = tmp_path / f"ride.{kind}"
    options = "--seconds 0.15 --hour 23 --camera overhead --quality low --explain --cars 20"
    assert drivengine(f"demo {options} --animation", path, town).status == 0
    with Image.open(path) as film:
        assert (film.format.lower(), film.size, film.n_frames) == (kind, (800, 450), 3)
        first, *_, last = (np.array(it.convert("L")) for it in ImageSequence.Iterator(film))
    assert (first != last).any()
    assert 5 < first.mean() < 70


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--animation a.mp4", "must end in .webp or .gif"),
        ("--animation a.gif --seconds 61", "at most 60 s"),
        ("--animation a.gif --screenshot a.png", "not both"),
        ("--hour nan", "from 0 to 24"),
        ("--camera roof", "overhead"),
    ],
)
def test_bad_options_are_refused(drivengine, line, words):
    result = drivengine(f"demo {line}")
    assert result.status == 2
    assert words in result.err
