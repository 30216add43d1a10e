"""What pages and notebook displays share: their templates, and pictures to go inside them."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from io import BytesIO
from typing import TYPE_CHECKING, Any, NamedTuple

from PIL import Image

from gridsim.base.words import printable
from gridsim.display.plotting import picture_bytes

if TYPE_CHECKING:
    from jinja2 import Environment

_COLOURS = 256  # a palette makes the picture a third of the size


class Size(NamedTuple):
    """A picture is drawn for the width at which it is seen, so that its words can be read."""

    width: float  # inches
    dpi: int


WIDE = Size(7, 170)  # a sheet of paper, or a desk's screen
NARROW = Size(3.1, 230)  # a phone, or half of those
NOTEBOOK = Size(7, 100)


def inline_picture(thing: object, **options: Any) -> str:
    """A small PNG as a data URL. Takes the keywords of `picture_bytes`."""
    return data_url(picture_bytes(thing, **options))


def data_url(png: bytes) -> str:
    small = BytesIO()
    with Image.open(BytesIO(png)) as image:
        few = image.convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    few.save(small, "PNG")
    return f"data:image/png;base64,{b64encode(small.getvalue()).decode()}"


def rendered(template: str, **values: object) -> str:
    return _templates().get_template(template).render(**values)


def _digest(script: str) -> str:
    """By which a page allows this script, and no other."""
    return f"'sha256-{b64encode(sha256(rendered(script).encode()).digest()).decode()}'"


def _legible(value: object) -> object:
    """Users' text without control characters. Markup is a subclass, and stays as it is."""
    return printable(value) if type(value) is str and not value.isprintable() else value


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("gridsim.display"),
        autoescape=True,
        finalize=_legible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["digest"] = _digest
    return templates
