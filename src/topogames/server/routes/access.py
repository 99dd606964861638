"""Who is asking, and what they may do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from fastapi import Depends, HTTPException, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from topogames.core.game import Event
from topogames.server.errors import JsonReply, unauthorized
from topogames.server.match import Match
from topogames.server.routes.bodies import Count, Submission
from topogames.server.services import Services


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Server = Annotated[Services, Depends(_services)]
GameId = Annotated[str, Path(alias="id")]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
_Viewer = Annotated[
    Count | Literal["none"] | None,
    Query(description="Whose view to reply with: a seat that the token holds, or `none`."),
]


@dataclass(frozen=True)
class Visit:
    """A request about one game, with the seats that its token holds."""

    server: Services
    game_id: str
    held: tuple[int, ...]
    viewer: int | Literal["none"] | None = None
    actor: int | None = None

    def check_holds(self, seat: int | str | None) -> None:
        if isinstance(seat, int) and seat not in self.held:
            raise HTTPException(403, f"this token does not hold seat {seat}")

    def acting_as(self, seat: int | None) -> Self:
        """The same visit for one of its seats, or with ``None`` for whichever is to act."""
        self.check_holds(seat)
        return replace(self, actor=seat)

    def reply(self, match: Match) -> JsonReply:
        viewer = self.actor if self.viewer is None else self.viewer
        if viewer is None:
            viewer = match.first_to_act(self.held)
        return JsonReply(self.server.state(match, self.held, None if viewer == "none" else viewer))

    def submit(self, decide: Callable[[Match], Event], body: Submission | None) -> JsonReply:
        revision = body.revision if body else None
        return self.reply(self.server.hall.submit(self.game_id, decide, revision))

    def seat_to_act(self, match: Match) -> int:
        seat = match.first_to_act(self.held) if self.actor is None else self.actor
        assert seat is not None
        return seat


def _visitor(server: Server, game_id: GameId, bearer: _Bearer, seat: _Viewer = None) -> Visit:
    held = server.store.seats_of(game_id, bearer.credentials) if bearer else ()
    if held is None:
        server.hall.peek(game_id)
        raise unauthorized("this token is not one of this game's")
    visit = Visit(server, game_id, held, seat)
    visit.check_holds(seat)
    return visit


def _player(server: Server, game_id: GameId, bearer: _Bearer, seat: _Viewer = None) -> Visit:
    visit = _visitor(server, game_id, bearer, seat)
    if not visit.held:
        server.hall.peek(game_id)
        raise unauthorized("this needs the token of a seat, as Authorization: Bearer TOKEN")
    return visit


Visitor = Annotated[Visit, Depends(_visitor)]
Player = Annotated[Visit, Depends(_player)]
