"""Deciding which of a catalogue's columns to read."""

from collections.abc import Mapping
from dataclasses import dataclass

from topogames.core.errors import AmbiguousError, UnreadableError, quoted, unknown_name
from topogames.topogo.rulesets.stars.headings import folded, role_of
from topogames.topogo.rulesets.stars.settings import setting
from topogames.topogo.rulesets.stars.sheet import Row

PLACINGS = (
    ("x", "y", "z"),
    ("ra", "dec", "distance"),
    ("ra", "dec", "parallax"),
    ("coordinates", "distance"),
    ("coordinates", "parallax"),
)
"""The sets of columns that place a star, best first."""
BRIGHTNESSES = ("luminosity", "absolute_magnitude", "magnitude")


@dataclass(frozen=True)
class Layout:
    """Columns by their index."""

    roles: dict[str, int]
    """One of `PLACINGS`, perhaps a parallax for blank distances, and perhaps a brightness."""
    names: list[int]
    """A star is named by the first of these that isn't blank."""


def header_score(cells: list[str], chosen: Mapping[str, str]) -> int:
    """How much a line looks like the header."""
    headings = set(map(folded, cells)) if chosen else set()
    named = {role for role, heading in chosen.items() if folded(heading) in headings}
    return len(named | {known[0] for known in map(role_of, cells) if known})


def find_layout(header: Row, rows: list[Row], chosen: Mapping[str, str]) -> Layout:
    """``chosen`` gives the user's heading for a role. Otherwise an empty column doesn't count."""
    given = {role: _index(header, role, heading) for role, heading in chosen.items()}
    found: dict[str, list[tuple[int, int]]] = {}
    for index, heading in enumerate(header.cells):
        known = role_of(heading)
        if known and index not in given.values() and any(row.cell(index) for row in rows):
            found.setdefault(known[0], []).append((known[1], index))
    found |= {role: [(0, index)] for role, index in given.items()}
    roles = [*_placing(header, set(found), set(given))]
    if "distance" in roles and "distance" not in given and "parallax" in found:
        roles.append("parallax")
    brightnesses = [role for among in (given, found) for role in BRIGHTNESSES if role in among]
    return Layout(
        {role: _best(header, role, found[role]) for role in roles + brightnesses[:1]},
        [index for _, index in sorted(found.get("name", []))],
    )


def _index(header: Row, role: str, heading: str) -> int:
    for same in (str.strip, folded):
        matches = [at for at, cell in enumerate(header.cells) if same(cell) == same(heading)]
        if matches:
            return _best(header, role, [(0, at) for at in matches])
    numbers = {str(at + 1): at for at in range(len(header.cells))}
    if heading not in numbers:
        error = unknown_name(f"column for {role},", heading, map(_shown, header.cells))
        error.line = header.line
        raise error
    return numbers[heading]


def _placing(header: Row, found: set[str], given: set[str]) -> tuple[str, ...]:
    """The first that is whole, among those with the most of what the user chose."""
    best = max(
        PLACINGS,
        key=lambda roles: (
            len(given.intersection(roles)),
            found.issuperset(roles),
            len(found.intersection(roles)) / len(roles),
        ),
    )
    if missing := [role for role in best if role not in found]:
        lacks = f"a filled column for {' and '.join(missing)}" if found & set(best) else "a header"
        hint = setting(f"columns.{missing[0]}", "HEADING")
        raise UnreadableError(
            f"can't find {lacks}: stars are placed by x, y and z, or by ra and dec with distance"
            f" or parallax, and this line has {quoted(', '.join(header.cells), 200)};"
            f" rename the columns, or choose them as in {hint}",
            header.line,
        )
    return best


def _best(header: Row, role: str, ranked: list[tuple[int, int]]) -> int:
    first, *rivals = (index for rank, index in sorted(ranked) if rank == min(ranked)[0])
    if rivals:
        both = (f"{at + 1} ({quoted(header.cells[at])})" for at in (first, rivals[0]))
        raise AmbiguousError(
            f"columns {' and '.join(both)} could both be the {role}; choose one by its heading"
            f" or number, as in {setting(f'columns.{role}', str(first + 1))}",
            header.line,
        )
    return first


def _shown(heading: str) -> str:
    return quoted(heading)[1:-1]
