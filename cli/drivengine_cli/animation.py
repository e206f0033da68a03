"""`demo --animation`: pictures to a small looping WebP or GIF."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from drivengine_cli import files, terminal
from drivengine_cli.terminal import UsageError

PERIOD = 0.05  # s between pictures: three frames of the simulation, and whole hundredths for GIF
_USUAL_SECONDS, _MOST_SECONDS = 8.0, 60.0  # all the pictures are held in memory
_SIZE = (800, 450)


def count_pictures(path: Path, seconds: float | None) -> int:
    """Refuses what cannot be made, before any work is done."""
    terminal.require("PIL")
    files.check_suffix(path, ".webp", ".gif")
    if (seconds := seconds or _USUAL_SECONDS) > _MOST_SECONDS:
        raise UsageError(f"an animation lasts at most {_MOST_SECONDS:g} s, not {seconds:g}")
    return max(round(seconds / PERIOD), 1)


def write_animation(pngs: Iterable[bytes], count: int, path: Path, file: BinaryIO) -> None:
    """The name of `path` chooses the format."""
    from PIL import Image

    pictures = []
    with terminal.stage("Filming") as on_progress:
        for png in pngs:
            pictures.append(Image.open(io.BytesIO(png)).resize(_SIZE, Image.Resampling.LANCZOS))
            on_progress(len(pictures) / count)
        pictures[0].save(
            file,
            path.suffix[1:],
            save_all=True,
            append_images=pictures[1:],
            duration=round(1000 * PERIOD),
            loop=0,
            quality=35,
            method=5,  # slower than the default, and smaller
        )
