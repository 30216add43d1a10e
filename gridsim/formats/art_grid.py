"""Where the squares lie on a picture, going by whatever there is to tell."""

import re
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import QueryError
from gridsim.world.art import ArtFile, opened, pixel_size, upright

Pair = tuple[float, float]  # across and down
Profile = NDArray[np.float64]

_USUAL_GRIDS = (70, 100, 128, 140, 150, 200, 256, 300)  # as map makers export, in pixels
_USUAL_SQUARES = 25  # along the longer side, when nothing tells
_LEAST_GRID = 18  # a JPEG's own blocks are 16
_SIZE_IN_NAME = re.compile(r"(?i)(?<![0-9])([0-9]{1,3}) ?[x\u00d7] ?([0-9]{1,3})(?![0-9])")
_GRID_IN_NAME = re.compile(r"(?i)(?<![0-9x])([0-9]{2,3})[ _-]?(?:ppi|dpi|ppg|px)(?![a-z])")
_STRIPS = 96  # that the picture is averaged into, each with a vote on where the lines are
_CANDIDATES = 8
_CONVINCING = 5.5  # standard errors; textures with no grid come to about 4


class GridFit(NamedTuple):
    art: ArtFile
    columns: int
    rows: int
    going_by: str  # what told the grid, or "" if nothing did and it is a guess


def fit_grid(
    path: Path,
    size: tuple[int, int | None] | None = None,
    grid: Pair | None = None,
    offset: Pair | None = None,
) -> GridFit:
    """The squares over a picture. `size` is squares across and perhaps down; the rest is pixels."""
    file = ArtFile(path.resolve())
    pixels = pixel_size(file)
    if offset and (offset[0] >= pixels[0] or offset[1] >= pixels[1]):
        raise QueryError(f"The offset lies outside {path.name}, of {pixels[0]}x{pixels[1]} pixels.")
    width, height = np.subtract(pixels, offset or 0).tolist()
    going_by = "what you gave"
    if size and not grid:
        grid = width / size[0], height / size[1] if size[1] else width / size[0]
    if not grid and (named := _in_name(path.stem, width, height)):
        grid, going_by = named, "its name"
    # A grid that does not come out even may start anywhere.
    uneven = not grid or not (offset or size or _is_even(grid, pixels))
    if uneven and (lines := _grid_lines(file, pixels)):
        if not grid:
            grid, going_by = lines[0], "the lines on it"
        if abs(lines[0][0] / grid[0] - 1) < 0.005:
            offset = offset or lines[1]
    if not grid:
        even = (each for each in _USUAL_GRIDS if _is_even((each, each), (width, height)))
        likely = max(1, max(width, height) / _USUAL_SQUARES)
        usual = min(even, key=lambda each: abs(log(each / likely)), default=likely)
        grid, going_by = (usual, usual), ""
    grid, offset = _rounded(grid, 3), _rounded(offset or (0, 0), 1)
    if min(grid) < 1:
        raise QueryError(
            f"{path.name}, of {pixels[0]}x{pixels[1]} pixels, is too small for that many squares."
        )
    columns, rows = (max(1, round((pixels[n] - offset[n]) / grid[n])) for n in (0, 1))
    if size:
        columns, rows = size[0], size[1] or rows
    return GridFit(ArtFile(file.path, grid, offset), columns, rows, going_by)


def _rounded(pair: Pair, places: int) -> Pair:
    return round(float(pair[0]), places), round(float(pair[1]), places)


def _is_even(grid: Pair, pixels: Pair) -> bool:
    return all(
        side >= 3 * each and abs(side - each * round(side / each)) < 1.5
        for side, each in zip(pixels, grid, strict=True)
    )


def _in_name(name: str, width: float, height: float) -> Pair | None:
    """Map makers name their files like "Tavern [24x30] 140ppi"."""
    for sides in _SIZE_IN_NAME.findall(name):
        for columns, rows in (map(int, sides), map(int, sides[::-1])):
            across, down = width / max(columns, 1), height / max(rows, 1)
            if across >= _LEAST_GRID and abs(across / down - 1) < 0.01:
                return across, down
    stated = (int(each) for each in _GRID_IN_NAME.findall(name))
    return next(
        ((n, n) for n in stated if n >= _LEAST_GRID and _is_even((n, n), (width, height))), None
    )


def _grid_lines(file: ArtFile, pixels: tuple[int, int]) -> tuple[Pair, Pair] | None:
    """The grid and the offset of evenly spaced lines that cross the picture both ways."""
    from PIL import Image

    with opened(file) as image:
        grey = upright(image).convert("L")
    if min(pixels) < 4 * _LEAST_GRID:
        return None
    strips = (
        np.asarray(grey.resize((grey.width, _STRIPS), Image.Resampling.BOX), float),
        np.asarray(grey.resize((_STRIPS, grey.height), Image.Resampling.BOX), float).T,
    )
    reach = max(3, max(pixels) // 400)  # pixels: past the widest line
    dark, light = (_comb([_votes(sign * each, reach) for each in strips]) for sign in (1, -1))
    # A JPEG puts a light fringe beside dark lines.
    score, period, phases = light if light[0] > 1.25 * dark[0] else dark
    if score < _CONVINCING:
        return None
    # A part of a square at the edge counts if it is the larger part.
    left, top = ((phase + period / 2) % period - period / 2 for phase in phases)
    whole = pixels[0] / round(pixels[0] / period)
    slack = reach / 2 + period / 100
    if max(abs(left), abs(top), abs(whole - period) * pixels[0] / period / 2) < slack:
        return (whole, whole), (0, 0)
    return (round(period, 2), round(period, 2)), (round(left), round(top))


def _votes(strips: NDArray[np.float64], reach: int) -> Profile:
    """How widely each column of pixels is darker than those on both sides, in standard scores."""
    padded = np.pad(strips, ((0, 0), (reach, reach)), "edge")
    darker = np.minimum(padded[:, : -2 * reach], padded[:, 2 * reach :]) - strips
    votes = np.sqrt((darker - 1.5).clip(0, 30)).mean(axis=0)
    votes = np.convolve(votes, np.bartlett(2 * (reach // 2) + 3), "same")
    # A wall or two must not pass for a grid.
    votes = votes.clip(0, max(np.quantile(votes, 0.985), votes.max() / 4))
    return np.asarray((votes - votes.mean()) / (votes.std() or 1))


def _comb(profiles: list[Profile]) -> tuple[float, float, list[float]]:
    """The score, period and phases of the evenly spaced lines that best fit both profiles."""
    shortest, longest = min(map(len, profiles)), max(map(len, profiles))
    spectra = (np.abs(np.fft.rfft(each, 2 * longest)) ** 2 for each in profiles)
    likeness = np.fft.irfft(sum(spectra))[: shortest // 3 + 2]  # of each to itself, moved along
    lags = np.arange(_LEAST_GRID, len(likeness) - 1)
    peaks = lags[(likeness[lags] >= likeness[lags - 1]) & (likeness[lags] > likeness[lags + 1])]
    best = (0.0, float(_LEAST_GRID), [0.0, 0.0])
    for lag in peaks[np.argsort(-likeness[peaks])[:_CANDIDATES]]:
        for period in np.arange(lag - 1, lag + 1, lag / longest).tolist():
            scores, phases = zip(*(_lines_at(each, period) for each in profiles), strict=True)
            best = max(best, (min(scores), period, list(phases)))
    finer = (min(_lines_at(each, best[1] / n)[0] for each in profiles) for n in (2, 3))
    return best if best[0] > max(finer) else (0, *best[1:])  # or it is a part of some texture


def _lines_at(profile: Profile, period: float) -> tuple[float, float]:
    """How far lines this far apart stand out at best, in standard errors, and where they start."""
    count = int(len(profile) / period)
    spots = np.arange(0, period, 0.5)[:, None] + period * np.arange(count)
    sums = profile[spots.astype(int).clip(0, len(profile) - 1)].sum(axis=1)
    return float(sums.max() / count**0.5), float(spots[sums.argmax(), 0]) + 0.25
