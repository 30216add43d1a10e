"""Reading back what a picture shows."""

from io import BytesIO

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from gridsim.display.plotting import plot
from gridsim.world.squares import square_name


def drawn(thing, size=(10, 8), **options):
    return plot(thing, Figure(size).subplots(), **options)


def parts(ax, name):
    return [artist for artist in ax.get_children() if artist.get_gid() == name]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()] if ax.get_legend() else []


def words(ax):
    return [text.get_text() for text in ax.texts]


def stamped(ax, name):
    """The points at which the artists of this name put a motif."""
    stamps = (each for artist in parts(ax, name) for each in artist.stamps)
    return sorted({tuple(point) for motif, points in stamps if motif for point in points.tolist()})


def stamped_with(ax, name, motif):
    stamps = (each for artist in parts(ax, name) for each in artist.stamps)
    return named(point for each, points in stamps if each == motif for point in points)


def named(points):
    return {square_name(int(y), int(x)) for x, y in points}


def line(ax, name):
    return np.concatenate([patch.get_path().vertices for patch in parts(ax, name)])


def shaded(ax, name):
    """The names of the squares of the sheet that a band fills."""
    paths = (path for fills in parts(ax, f"shade: {name}") for path in fills.get_paths())
    boxes = (box.astype(int) for path in paths for box in path.vertices.reshape(-1, 5, 2))
    return named((x, box[0, 1]) for box in boxes for x in range(box[0, 0], box[1, 0]))


def pixels(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGBA")).astype(int)


def art(colours, size=20, format="PNG"):
    """A backdrop with a block of colour for each square."""
    content = BytesIO()
    blocks = np.array(colours, np.uint8).repeat(size, 0).repeat(size, 1)
    Image.fromarray(blocks).save(content, format)
    return content.getvalue()


def ruler(ax, name):
    """The "letters" or the "numbers" that are in view, each with its box."""
    (found,) = parts(ax, name)
    return list(found.boxes())
