"""The routes that only Aether has."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query

from topogames.aether import rules, rulesets
from topogames.aether.table import AetherTable
from topogames.core.game import Event
from topogames.server.errors import JsonReply
from topogames.server.routes.access import Player
from topogames.server.routes.bodies import Count, Submission

router = APIRouter(tags=["aether"])


class MoveBody(Submission):
    ply: Count
    move: str


@router.post("/games/{id}/moves")
def make_move(visit: Player, body: MoveBody) -> JsonReply:
    """Play a move, in any notation. `ply` is the number of moves already played."""
    data = {"move": body.move, "ply": body.ply}
    return visit.submit(lambda match: Event("move", visit.seat_to_act(match), data), body)


@router.get("/aether/position")
def view_position(
    position: str | None = None,
    size: int | None = None,
    types: int | None = None,
    format_name: Annotated[str | None, Query(alias="format")] = None,
    draw_after: int | Literal["", "null", "off"] = rules.DEFAULT_DRAW_AFTER,
    sharp: bool = False,
    seed: Count | None = None,
) -> JsonReply:
    """A position, ready to draw. Nothing is stored. A `draw_after` of 0 turns that rule off."""
    options = {"position": position, "size": size, "types": types, "format": format_name}
    limit = draw_after if isinstance(draw_after, int) and draw_after else None
    board = rulesets.board_for(options | {"sharp": sharp, "draw_after": limit}, seed)
    return JsonReply(AetherTable(board).view(None))
