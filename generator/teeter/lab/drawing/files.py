"""Lays pictures out as a contact sheet or a GIF."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from ...files import write_atomically

_GAP = 2  # pixels between the cells of a sheet
_PALETTE_SAMPLES = 24  # pictures that a GIF's colours are chosen from
_GIF_COLOURS = 127  # with the transparent one, seven bits


def spaced(total: int, count: int) -> list[int]:
    """Up to `count` evenly spaced indices below `total`, the first and last among them."""
    return [round(index) for index in np.linspace(0, total - 1, min(count, total))]


def _tile(pictures: Sequence[Image.Image], columns: int) -> Image.Image:
    width, height = pictures[0].width + _GAP, pictures[0].height + _GAP
    size = (min(columns, len(pictures)) * width, ceil(len(pictures) / columns) * height)
    sheet = Image.new("RGB", (size[0] - _GAP, size[1] - _GAP), "white")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def side_by_side(*clips: Sequence[Image.Image]) -> list[Image.Image]:
    """One clip that shows several of the same length, from left to right."""
    return [_tile(row, len(row)) if row[1:] else row[0] for row in zip(*clips, strict=True)]


def _save(picture: Image.Image, path: Path, kind: str, **options: Any) -> None:
    content = BytesIO()
    picture.save(content, kind, **options)
    write_atomically(path, content.getvalue())


def save_sheet(pictures: Sequence[Image.Image], path: Path, columns: int = 6) -> None:
    """Writes a PNG with the pictures in reading order."""
    _save(_tile(pictures, columns), path, "PNG")


def save_gif(pictures: Sequence[Image.Image], path: Path, rate: float = 30.0) -> None:
    """Writes a looping GIF of `rate` pictures a second, 50 at most."""
    samples = _tile([pictures[index] for index in spaced(len(pictures), _PALETTE_SAMPLES)], 1)
    palette = samples.quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
    # A GIF counts hundredths of a second, so round the moments rather than the gaps.
    moments = [10 * round(100 * index / rate) for index in range(len(pictures) + 1)]
    gaps = np.diff(moments).tolist()
    _save(
        first, path, "GIF", save_all=True, append_images=rest, duration=gaps, loop=0, optimize=True
    )
