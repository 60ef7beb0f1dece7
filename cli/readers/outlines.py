"""A sheet's size, its merged and hidden cells, and its formulas with no result, read from the workbook's XML.

Calamine allocates memory for a whole sheet before it reports the size, and reads no merged cells from an ODS.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from attrs import define, field

from cli.readers.cells import Block

# A cell with contents. One whose tag closes itself has only formatting.
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*\s)?r=["']([A-Z]+)([0-9]+)["'][^<>]*(?<!/)>(?!</)""")
# A formula with no value after it, or an empty one. An empty value is a real result only in a text cell.
BARE_FORMULA = re.compile(
    rb"""\s*<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</[\w:]+>)\s*(<(?:\w+:)?v\s*(?:/>|></[\w:]+>))?\s*</"""
)
HIDDEN_COLUMNS = re.compile(
    rb"""<(?:\w+:)?col(?=[^<>]*\shidden=["'][1t])(?=[^<>]*\smin=["']([0-9]+))(?=[^<>]*\smax=["']([0-9]+))"""
)
MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)([0-9]+):([A-Z]+)([0-9]+)["']""")


@define
class Outline:
    height: int = 0
    width: int = 0
    merged: list[Block] = field(factory=list)
    uncalculated: list[tuple[int, int]] = field(factory=list)
    hidden_columns: list[range] = field(factory=list)


def outlines_of(archive: ZipFile) -> dict[str, Callable[[], Outline]]:
    """For each sheet's name, a function that returns its outline."""
    if "content.xml" in archive.namelist():
        return {name: partial(lambda known: known, each) for name, each in _OdsWalk(archive).sheets.items()}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/").removeprefix("xl/") for link in links}
    return {
        sheet.attrib["name"]: cache(partial(_xlsx_outline, archive, parts[link]))
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _xlsx_outline(archive: ZipFile, part: str) -> Outline:
    xml, outline = archive.read(part), Outline()
    for cell in FILLED_CELL.finditer(xml):
        outline.height, outline.width = max(outline.height, int(cell[2])), max(outline.width, _column(cell[1]))
        formula = BARE_FORMULA.match(xml, cell.end())
        if formula and not (formula[1] and re.search(rb"""t=["']str""", cell[0])):
            outline.uncalculated.append((int(cell[2]) - 1, _column(cell[1]) - 1))
    for left, top, right, bottom in MERGE.findall(xml):
        outline.merged.append(Block(range(int(top) - 1, int(bottom)), range(_column(left) - 1, _column(right))))
    outline.hidden_columns = [range(int(first) - 1, int(last)) for first, last in HIDDEN_COLUMNS.findall(xml)]
    return outline


@cache
def _column(letters: bytes) -> int:
    """The number of a column such as AB, counted from 1."""
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters[:8])))


class _OdsWalk:
    """Builds the outlines of an ODS. Its cells have no addresses: each row and cell says how often it repeats."""

    def __init__(self, archive: ZipFile) -> None:
        self.sheets: dict[str, Outline] = {}
        self._outline, self._rows, self._columns = Outline(), range(0), range(0)
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._enter
        parser.Parse(archive.read("content.xml"), True)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        def starting(start: int, count: str) -> range:
            return range(start, start + int(attributes.get(f"table:number-{count}", 1)))

        if tag == "table:table":
            self._outline, self._rows = self.sheets.setdefault(attributes.get("table:name", ""), Outline()), range(0)
            self._columns = range(0)
        elif tag == "table:table-column":
            self._columns = starting(self._columns.stop, "columns-repeated")
            if attributes.get("table:visibility") == "collapse":
                self._outline.hidden_columns.append(self._columns)
        elif tag == "text:p" and self._outline.uncalculated[-1:] == [(self._rows.start, self._columns.start)]:
            # The formula has a result after all: text, which may be empty.
            self._outline.uncalculated.pop()
        elif tag == "table:table-row":
            self._rows, self._columns = starting(self._rows.stop, "rows-repeated"), range(0)
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            outline, self._columns = self._outline, starting(self._columns.stop, "columns-repeated")
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                outline.height, outline.width = self._rows.stop, max(outline.width, self._columns.stop)
            if "table:formula" in attributes and not any(
                key.startswith("office:") and key != "office:value-type" for key in attributes
            ):
                outline.uncalculated.append((self._rows.start, self._columns.start))
            block = Block(starting(self._rows.start, "rows-spanned"), starting(self._columns.start, "columns-spanned"))
            if len(block.rows) * len(block.columns) > 1:
                outline.merged.append(block)
