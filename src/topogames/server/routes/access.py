"""Who is asking, and what they may do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from topogames.core.game import Event
from topogames.server.errors import JsonReply, unauthorized
from topogames.server.match import Match
from topogames.server.routes.bodies import Submission
from topogames.server.services import Services


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Server = Annotated[Services, Depends(_services)]
GameId = Annotated[str, Path(alias="id")]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(frozen=True)
class Visit:
    """A request about one game, with the seats that its token holds."""

    server: Services
    game_id: str
    held: tuple[int, ...]

    def reply(self, match: Match) -> JsonReply:
        return JsonReply(self.server.state(match, self.held))

    def submit(self, decide: Callable[[Match], Event], body: Submission | None) -> JsonReply:
        revision = body.revision if body else None
        return self.reply(self.server.hall.submit(self.game_id, decide, revision))

    def seat_to_act(self, match: Match) -> int:
        """A held seat: one that the game is waiting for, if there is any."""
        return next((seat for seat in match.table.to_act() if seat in self.held), self.held[0])


def _visitor(server: Server, game_id: GameId, bearer: _Bearer) -> Visit:
    held = server.store.seats_of(game_id, bearer.credentials) if bearer else ()
    if held is None:
        server.hall.peek(game_id)
        raise unauthorized("this token is not one of this game's")
    return Visit(server, game_id, held)


def _player(server: Server, game_id: GameId, bearer: _Bearer) -> Visit:
    visit = _visitor(server, game_id, bearer)
    if not visit.held:
        server.hall.peek(game_id)
        raise unauthorized("this needs the token of a seat, as Authorization: Bearer TOKEN")
    return visit


Visitor = Annotated[Visit, Depends(_visitor)]
Player = Annotated[Visit, Depends(_player)]
