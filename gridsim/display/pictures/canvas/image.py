"""An image that Pillow scales, in a fraction of the time and memory that matplotlib takes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.transforms import Bbox, IdentityTransform
from PIL import Image


class Stretched(AxesImage):
    """An image over so many squares from the sheet's top left corner."""

    def __init__(self, ax: Axes, image: Image.Image, shape: tuple[int, int], smooth: bool) -> None:
        super().__init__(ax, interpolation="nearest", extent=(0, shape[1], shape[0], 0))
        self.set_data(np.asarray(image))
        self._image, self._smooth = image, smooth

    def make_image(self, renderer: Any, magnification: float = 1.0, unsampled: bool = False) -> Any:
        left, right, bottom, top = self.get_extent()
        whole = Bbox([(left, bottom), (right, top)]).transformed(self.get_transform())
        seen = Bbox.intersection(whole, self.get_clip_box() or whole)
        if seen is None:
            return None, 0, 0, None
        x, y, x_end, y_end = np.multiply(seen.extents, magnification).round().astype(int).tolist()
        across, down = self._image.width / whole.width, self._image.height / whole.height
        part = (
            max(0, (seen.x0 - whole.x0) * across),
            max(0, (whole.y1 - seen.y1) * down),
            min(self._image.width, (seen.x1 - whole.x0) * across),
            min(self._image.height, (whole.y1 - seen.y0) * down),
        )
        # Squares of two pixels or more keep their edges.
        crisp = not self._smooth and across <= magnification / 2
        scaled = self._image.resize(
            (max(1, x_end - x), max(1, y_end - y)),
            Image.Resampling.NEAREST if crisp else Image.Resampling.BILINEAR,
            part,
            reducing_gap=2,
        )
        rows = np.array(scaled.transpose(Image.Transpose.FLIP_TOP_BOTTOM))  # a page runs upwards
        return rows, x / magnification, y / magnification, IdentityTransform()
