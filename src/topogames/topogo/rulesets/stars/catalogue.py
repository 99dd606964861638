"""Reading a catalogue of stars from CSV, with an account of how it was read."""

import re
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from math import cos, pi, sin, tau

from topogames.core.errors import InputError, UnreadableError, quoted
from topogames.core.text import undo_mojibake
from topogames.topogo.documents import text_of
from topogames.topogo.faults import CONTROL
from topogames.topogo.rulesets.stars.chart import Star
from topogames.topogo.rulesets.stars.columns import BRIGHTNESSES, find_layout, header_score
from topogames.topogo.rulesets.stars.headings import PARSEC, folded
from topogames.topogo.rulesets.stars.measures import Column, measure, unsaid
from topogames.topogo.rulesets.stars.numbers import is_blank
from topogames.topogo.rulesets.stars.settings import StarsShape, setting
from topogames.topogo.rulesets.stars.sheet import Row, Sheet, read_sheet
from topogames.topogo.units import Point

MAX_BYTES = 50_000_000
MOST_SHOWN = 10
CREDIT = (
    "Stars from Hipparcos 2 (ESA; van Leeuwen 2007), under ESA's terms,"
    " which are reported to allow only non-commercial use."
)
SUN = Star("Sol", (0.0, 0.0, 0.0), 1.0)
SUN_MAGNITUDE = 4.83
_PREFIXES = {"hip": "HIP", "hd": "HD", "gj": "GJ", "sourceid": "Gaia", "source": "Gaia"}
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|average|mean|mittelwert|moyenne):?", re.IGNORECASE
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SERIAL = re.compile(r"(\d+)(?:[.,]0)?|(\d{1,3}(?:[., ']\d{3})+)")


@dataclass(frozen=True)
class Catalogue:
    stars: list[Star]
    separator: str
    header_line: int
    columns: list[Column]
    skipped: list[InputError]
    """One for each row that gave no star."""
    notes: list[str]
    has_unit: bool
    """Whether the stars' places are in light-years."""

    def warnings(self) -> list[str]:
        """The notes, and the first few skipped rows."""
        rows = [f"{error}; the row is skipped" for error in self.skipped[:MOST_SHOWN]]
        more = len(self.skipped) - len(rows)
        return self.notes + rows + [f"{more:,} more rows are skipped"] * bool(more)


@cache
def nearby_stars() -> Catalogue:
    """The catalogue that ships with the game."""
    return read_catalogue((files(__package__) / "nearby.csv").read_bytes(), StarsShape())


def read_catalogue(source: str | bytes, settings: StarsShape) -> Catalogue:
    """Raises `AmbiguousError` for a doubt that would change the map, and notes any other."""
    chosen = settings.columns.model_dump(exclude_none=True) if settings.columns else {}
    sheet = read_sheet(text_of(source, MAX_BYTES), partial(header_score, chosen=chosen))
    if not sheet.rows:
        raise UnreadableError("there are no stars under the header", sheet.header.line)
    layout = find_layout(sheet.header, sheet.rows, chosen)
    columns, rows = measure(sheet, layout.roles, settings)
    names = [Column("name", index, sheet.header.cells[index]) for index in layout.names]
    reader = _Reader(sheet, names, {column.role: column for column in columns})
    stars = [star for row in rows if (star := reader.star(row))]
    if len(stars) < 2:
        raise _too_few(len(stars), reader.skipped)
    notes = reader.notes()
    if settings.sun and not any(star.distance == 0 for star in stars):
        stars.insert(0, reader.sun())
    has_unit = reader.ruler.unit is not None
    return Catalogue(
        stars, sheet.separator, sheet.header.line, names + columns, reader.skipped, notes, has_unit
    )


def _too_few(count: int, skipped: list[InputError]) -> InputError:
    message = f"a map needs 2 stars, and this has {count}"
    if not skipped:
        return UnreadableError(message)
    message = f"{skipped[0].message}; with {len(skipped):,} skipped, {message}"
    return UnreadableError(message, skipped[0].line)


class _Reader:
    """Makes stars of rows, and keeps count of what it couldn't use."""

    def __init__(self, sheet: Sheet, names: list[Column], columns: dict[str, Column]) -> None:
        self.sheet, self.names, self.columns = sheet, names, columns
        self.ruler = next(
            columns[role] for role in ("x", "distance", "parallax") if role in columns
        )
        self.light = next((columns[role] for role in BRIGHTNESSES if role in columns), None)
        self.skipped: list[InputError] = []
        self.unlit: list[int] = []

    def star(self, row: Row) -> Star | None:
        try:
            self._check_width(row)
            self._check_label(row)
            pos = self._pos(row)
        except UnreadableError as error:
            self.skipped.append(UnreadableError(error.message, row.line))
            return None
        return Star(self._name(row), pos, self._luminosity(row, Star("", pos).distance))

    def sun(self) -> Star:
        if self.light and self.light.role == "magnitude" and not self.ruler.unit:
            raise unsaid(self.ruler, self.sheet.header, "which changes how the Sun compares")
        return SUN

    def notes(self) -> list[str]:
        notes = []
        if not self.ruler.unit:
            why = "though the map is the same either way, being scaled to the board"
            notes.append(str(unsaid(self.ruler, self.sheet.header, why)))
        if not self.names:
            hint = setting("columns.name", "HEADING")
            notes.append(f"no column of names was found, so stars are numbered; set {hint}")
        if self.light is None:
            hint = setting("columns.magnitude", "HEADING")
            notes.append(f"no column of brightness was found, so every value is 1; set {hint}")
        elif self.light.role == "magnitude" and folded(self.light.heading) == "magnitude":
            hint = setting("columns.absolute_magnitude", self.light.heading)
            notes.append(
                f"{quoted(self.light.heading)} is read as apparent; if it isn't, set {hint}"
            )
        if self.light and self.unlit:
            notes.append(
                f"line {self.unlit[0]}: {quoted(self.light.heading)} is blank or unusable, so the"
                f" star counts as the faintest ({len(self.unlit):,} in all)"
            )
        return notes

    def _check_width(self, row: Row) -> None:
        width = len(self.sheet.header.cells)
        if any(row.cells[width:]):
            hint = "; quote any cell with a comma in it" if self.sheet.separator == "," else ""
            raise UnreadableError(f"it has {len(row.cells)} cells, and the header {width}{hint}")

    def _check_label(self, row: Row) -> None:
        for label in (row.cell(0), *(row.cell(column.index) for column in self.names)):
            if _SUMMARY.fullmatch(label):
                raise UnreadableError(f"{quoted(label)} sums up other rows")

    def _needed(self, role: str, row: Row) -> float:
        if (value := self.columns[role].read(row)) is None:
            raise UnreadableError(f"{quoted(self.columns[role].heading)} is blank")
        return value

    def _pos(self, row: Row) -> Point:
        if "x" in self.columns:
            return tuple(self._needed(axis, row) for axis in "xyz")
        if (distance := self._distance(row)) == 0:
            return SUN.pos
        ra, dec = self._needed("ra", row), self._needed("dec", row)
        for role, fits in (("ra", -pi <= ra <= tau + 1e-6), ("dec", abs(dec) <= pi / 2 + 1e-6)):
            if not fits:
                raise self._impossible(role, row)
        return distance * cos(dec) * cos(ra), distance * cos(dec) * sin(ra), distance * sin(dec)

    def _distance(self, row: Row) -> float:
        parallax = self.columns.get("parallax")
        if parallax and (
            self.ruler is parallax or (parallax.text(row) and not self.ruler.text(row))
        ):
            for column in (self.ruler, parallax):
                if self.ruler is not parallax and not column.unit:
                    why = f"and line {row.line} has a parallax where others have a distance"
                    raise unsaid(column, self.sheet.header, why)
            if (angle := self._needed("parallax", row)) < 1e-12:
                raise self._impossible("parallax", row)
            return PARSEC / angle
        if (distance := self._needed("distance", row)) < 0:
            raise self._impossible("distance", row)
        return distance

    def _impossible(self, role: str, row: Row) -> UnreadableError:
        column = self.columns[role]
        shown = f"{quoted(column.text(row))} {column.unit or ''}".rstrip()
        return UnreadableError(f"in {quoted(column.heading)}, {shown} is out of range")

    def _name(self, row: Row) -> str:
        for column in self.names:
            name = CONTROL.sub("", _COLOUR.sub("", undo_mojibake(row.cell(column.index)))).strip()
            prefix = _PREFIXES.get(folded(column.heading))
            # A catalogue's number may have been saved as a quantity: 87,937 or 87937.0.
            if (serial := _SERIAL.fullmatch(name)) and (prefix or name.isdigit()):
                return f"{prefix or 'Star'} {serial[1] or ''.join(filter(str.isdigit, name))}"
            if not is_blank(name):
                return name.removeprefix("NAME ")
        return f"Star on line {row.line}"

    def _luminosity(self, row: Row, distance: float) -> float | None:
        try:
            value = self.light.read(row) if self.light else None
        except UnreadableError:
            value = None
        if self.light and value is not None and (suns := _in_suns(self.light, value, distance)):
            return suns
        self.unlit.append(row.line)
        return None


def _in_suns(column: Column, value: float, distance: float) -> float | None:
    if column.role == "luminosity" and column.unit != "log":
        return value if value > 1e-30 else None
    if abs(value) > 40:  # as in 99.9, which some catalogues write for none
        return None
    if column.role == "luminosity":
        return 10**value
    luminosity: float = 10 ** (0.4 * (SUN_MAGNITUDE - value))
    if column.role == "absolute_magnitude":
        return luminosity
    # Only the Sun is at no distance, or is that bright.
    if distance == 0 or value < -26:
        return 1.0
    return max(luminosity * (distance / (10 * PARSEC)) ** 2, 1e-30)
