"""The cells of a CSV, TSV or Excel file, as text."""

import csv
import warnings
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from gridsim.base.errors import GridsimError, LimitError, MapError
from gridsim.base.files import read_bytes, read_text
from gridsim.base.limits import MAX_FILE_BYTES, MAX_SIDE, MAX_SQUARES

Worksheet = list[list[str]]  # rows from row 1, each from column A to its last filled cell

_EXCEL_ROWS = 1 << 20
_TOO_LARGE = (
    f"A sheet runs past the limit of {MAX_SIDE} x {MAX_SIDE} squares. Delete the rows and "
    "columns beyond the map."
)


def read_worksheets(path: Path) -> dict[str, Worksheet]:
    """The sheets that have anything in them, by name. A CSV or TSV file is one, with no name."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods"):
        raise MapError(f"gridsim does not read {suffix} files. Save it as .xlsx or .csv.")
    if suffix in (".csv", ".tsv"):
        sheets = {"": _delimited(read_text(path), suffix)}
    else:
        sheets = _workbook(read_bytes(path))
    return {name: sheet for name, sheet in sheets.items() if sheet}


def _delimited(text: str, suffix: str) -> Worksheet:
    first_line = text.lstrip("\r\n")[:100_000].partition("\n")[0]
    # Where the comma is the decimal point, spreadsheets write CSV with semicolons.
    delimiter = "\t" if suffix == ".tsv" else max(",;\t", key=first_line.count)
    if text.count(delimiter) > MAX_SQUARES:
        raise LimitError(_TOO_LARGE)
    rows = csv.reader(StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        return _trimmed(rows)
    except csv.Error as error:
        raise MapError(
            f"Line {rows.line_num} cannot be split into cells: {error}. Look for a stray quote."
        ) from None


def _workbook(content: bytes) -> dict[str, Worksheet]:
    try:
        import openpyxl
    except ImportError:
        raise MapError(
            'Reading Excel files needs openpyxl. Run "pip install openpyxl", or save it as CSV.'
        ) from None
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()) > MAX_FILE_BYTES:
            raise LimitError(f"Unpacked, it is over the limit of {MAX_FILE_BYTES >> 20} MB a file.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
            return {sheet.title: _trimmed(_rows(sheet)) for sheet in book.worksheets}
    except GridsimError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise
        raise MapError(
            "It is damaged, has a password or is not an Excel workbook. Save it again as .xlsx."
        ) from None


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs record the wrong size
    for row in sheet.iter_rows(values_only=True):
        yield ["" if cell is None else str(cell) for cell in row]


def _trimmed(rows: Iterable[Sequence[str]]) -> Worksheet:
    sheet: Worksheet = []
    seen = 0
    for number, row in enumerate(rows, 1):
        cells = list(map(str.strip, row))
        while cells and not cells[-1]:
            cells.pop()
        seen += len(row)
        if number > _EXCEL_ROWS or seen > 2 * MAX_SQUARES:
            raise LimitError(_TOO_LARGE)
        if cells:
            if max(number, len(cells)) > MAX_SIDE:
                raise LimitError(_TOO_LARGE)
            sheet += [*([] for _ in range(number - 1 - len(sheet))), cells]
    return sheet
