"""A user's star catalogue, as a map for TopoGo's level 5."""

import re
from functools import partial
from typing import Annotated, NotRequired

from fastapi import APIRouter, Query, Request
from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from topogames.core.errors import AmbiguousError, InputError, UnreadableError, quoted
from topogames.core.game import Json
from topogames.server.api.bodies import RAW_TEXT, Body
from topogames.server.api.replies import JsonReply
from topogames.server.api.routes.topogo import RulesetJson
from topogames.server.api.visitors import Server
from topogames.topogo.rulesets.catalogue_import import catalogue_ruleset
from topogames.topogo.rulesets.field_types import clean_name
from topogames.topogo.rulesets.stars.catalogue import CREDIT, MAX_BYTES
from topogames.topogo.rulesets.stars.csv_table import PREAMBLE, read_table, unpacked
from topogames.topogo.rulesets.stars.settings import StarSettings

MAX_REMOTE_BYTES = 2_000_000
"""For a client on another machine. A local one may send as much as the command line reads."""

router = APIRouter(tags=["topogo"])

_ADVICE = re.compile(r';[^;]*? stars\.([\w.]+) = ".*')
"""How the reader's messages end, when a setting would settle them."""


class CatalogueOptions(Body):
    model_config = ConfigDict(strict=False, extra="allow")

    name: str = Field("", description="The ruleset's.")
    sides: int | None = None
    count: int | None = None
    rotate: int | None = None
    sun: bool | None = None
    ra_unit: str | None = None
    distance_unit: str | None = None
    parallax_unit: str | None = None
    decimal: str | None = None

    def table(self) -> Json:
        given = self.model_dump(exclude={"name"}, exclude_none=True)
        columns = {}
        for key in self.model_extra or {}:
            if not key.startswith("columns."):
                raise InputError(f"unknown key {quoted(key)}")
            columns[key.removeprefix("columns.")] = given.pop(key)
        return given | {"columns": columns}


class AboutStars(TypedDict):
    credit: str
    """For level 5's own stars."""
    max_bytes: int
    """The largest catalogue that this client may send, measured after unpacking."""


class StarRemark(TypedDict):
    message: str
    setting: str | None
    """The option that would settle it."""


class StarColumn(TypedDict):
    role: str
    heading: str
    unit: str | None
    reason: str | None
    """How the unit is known."""


class StarMap(TypedDict):
    """The keys that may be left out come only with a ruleset."""

    ruleset: RulesetJson | None
    """`null` while there is a `doubt`."""
    stars: NotRequired[int]
    """How many stars were read."""
    columns: NotRequired[list[StarColumn]]
    """The columns that were used."""
    headings: list[str]
    doubt: StarRemark | None
    """Why there is no map yet."""
    skipped: NotRequired[int]
    """How many rows could not be read."""
    warnings: NotRequired[list[StarRemark]]


@router.get("/topogo/stars")
def describe_stars(request: Request) -> JsonReply[AboutStars]:
    """Get the credit for the built-in stars, and the size limit for a catalogue."""
    return JsonReply({"credit": CREDIT, "max_bytes": _limit(request)})


@router.post("/topogo/stars", openapi_extra=RAW_TEXT)
async def read_stars(
    server: Server, request: Request, options: Annotated[CatalogueOptions, Query()]
) -> JsonReply[StarMap]:
    """Make a level 5 ruleset of a CSV star catalogue, or say what is in doubt.

    The query takes the keys of a ruleset's `[stars]`, and chooses a column as in
    `columns.ra=HEADING`. A file with no table in it is refused. Nothing is stored.
    """
    request.state.max_body = limit = _limit(request)
    data = await request.body()
    return await server.queues.files.run(partial(_read, data, limit, options))


def _limit(request: Request) -> int:
    return MAX_BYTES if request.state.local else MAX_REMOTE_BYTES


def _read(data: bytes, limit: int, options: CatalogueOptions) -> JsonReply[StarMap]:
    text, table = unpacked(data, limit), options.table()
    StarSettings.check(table, "stars")
    head = "\n".join(text.split("\n", PREAMBLE)[:PREAMBLE])
    headings = read_table(head, table["columns"]).header.cells
    name = clean_name(options.name) or "stars"
    try:
        found = catalogue_ruleset(text, table, name=name)
    except (AmbiguousError, UnreadableError) as error:
        doubt = _split_advice(str(error))
        return JsonReply({"ruleset": None, "headings": headings, "doubt": doubt})
    return JsonReply(
        {
            "ruleset": found["ruleset"],
            "stars": found["stars"],
            "columns": found["columns"],
            "headings": headings,
            "doubt": None,
            "skipped": len(found["skipped"]),
            "warnings": list(map(_split_advice, found["warnings"])),
        }
    )


def _split_advice(message: str) -> StarRemark:
    """The advice on files and flags gives way to the bare key, for a page to offer its choices."""
    advice = _ADVICE.search(message)
    if advice is None:
        return {"message": message, "setting": None}
    return {"message": message[: advice.start()], "setting": advice[1]}
