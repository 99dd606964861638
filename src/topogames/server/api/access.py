"""What a caller may do in one game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, Self

from fastapi import Depends, HTTPException, Path, Query

from topogames.core.game import Event
from topogames.server.api.bodies import Count, SeatSubmission, Submission
from topogames.server.api.errors import unauthorized
from topogames.server.api.replies import JsonReply
from topogames.server.api.visitors import Guest, Server, Visitor
from topogames.server.games.match import Match
from topogames.server.games.schemas import GameState
from topogames.server.games.service import Decide
from topogames.server.games.states import State
from topogames.server.services import Services

Plan = tuple[Decide, int | None]
"""How to make an event of a game, and the revision since which its seat must have had no news."""
Viewer = int | Literal["none"] | None

GameId = Annotated[str, Path(alias="id")]
_Viewer = Annotated[
    Count | Literal["none"] | None,
    Query(
        description="Whose view to reply with: a seat that the token holds, or `none` for a "
        "spectator's. By default, the first of the token's seats that is to act."
    ),
]
_History = Annotated[
    bool, Query(description="False leaves empty the lists that `/games/{id}/history` has in pages.")
]


@dataclass(frozen=True)
class Caller:
    """A request or a socket about one game, with the seats that its token or its member holds."""

    server: Services
    game_id: str
    visitor: Visitor
    held: tuple[int, ...]
    viewer: Viewer = None
    history: bool = True
    actor: int | None = None

    def check_holds(self, seat: int | str | None) -> None:
        if isinstance(seat, int) and seat not in self.held:
            raise HTTPException(403, f"this token does not hold seat {seat}")

    def check_seated(self) -> None:
        if not self.held:
            raise unauthorized("this needs the token of a seat, as Authorization: Bearer TOKEN")

    def acting_as(self, seat: int | None) -> Self:
        """The same caller, acting for one of its seats. ``None`` is whichever is to act."""
        self.check_holds(seat)
        return self if seat == self.actor else replace(self, actor=seat)

    def acting_for(self, body: Submission) -> Self:
        return self.acting_as(body.seat if isinstance(body, SeatSubmission) else None)

    def seat_in_view(self, match: Match) -> int | None:
        viewer = self.actor if self.viewer is None else self.viewer
        if viewer is None:
            return match.first_to_act(self.held)
        return None if viewer == "none" else viewer

    def state(self, match: Match) -> State:
        return self.server.states.build(match, self.held, self.seat_in_view(match), self.history)

    async def reply(self, act: Callable[[], Match]) -> JsonReply[GameState]:
        """Answer with the state of the game that ``act`` reads or changes."""

        def work() -> JsonReply[GameState]:
            return JsonReply.in_parts(self.state(act()).whole())

        return await self.server.work_on(self.game_id, work, bool(self.held))

    def decision(self, action: "Action", body: Submission) -> Decide:
        decide, seen = action.plan(self, body)

        def checked(match: Match) -> Event:
            event = decide(match)
            match.check_seen(self.held, seen, since=match.last_news[event.seat])
            match.submissions.check(event, self.server.limits)
            return event

        return checked

    async def perform(self, action: "Action", body: Submission) -> JsonReply[GameState]:
        """Once the event is logged, the reply must not be refused for a full queue."""
        caller = self.acting_for(body)
        decide = caller.decision(action, body)
        if (await self.server.game_of(self.game_id)).simulates:
            return await caller.reply(partial(self.server.games.submit, self.game_id, decide))
        match = await self.server.submit(self.game_id, decide)
        return await caller.reply(lambda: match)

    def seat_to_act(self, match: Match) -> int:
        seat = match.first_to_act(self.held) if self.actor is None else self.actor
        assert seat is not None
        return seat


class Action(NamedTuple):
    """Something that a seat can do, by a POST or over a socket."""

    body: type[Submission]
    plan: Callable[[Caller, Any], Plan]
    engine: str | None = None
    """The game whose compiled code it needs."""


async def identify(
    server: Services, game_id: str, visitor: Visitor, viewer: Viewer, history: bool
) -> Caller:
    store, quick = server.store, server.queues.quick
    held: tuple[int, ...] | None = ()
    if visitor.game_token:
        held = await quick.run(partial(store.seats_of, game_id, visitor.game_token))
    elif visitor.member:
        held = await quick.run(partial(store.seats_of_member, game_id, visitor.member.id))
    if held is None:
        await server.game_of(game_id)
        raise unauthorized("this token is not one of this game's")
    caller = Caller(server, game_id, visitor, held, viewer, history)
    caller.check_holds(viewer)
    return caller


async def _anyone(
    server: Server, game_id: GameId, visitor: Guest, seat: _Viewer = None, history: _History = True
) -> Caller:
    return await identify(server, game_id, visitor, seat, history)


Anyone = Annotated[Caller, Depends(_anyone)]
"""A route's caller, who needs no token."""


async def _player(caller: Anyone) -> Caller:
    if not caller.held:
        await caller.server.game_of(caller.game_id)
    caller.check_seated()
    return caller


async def _host(caller: Anyone) -> Caller:
    """The host's token may hold no seat."""
    match = await caller.server.read(caller.game_id)
    if not (caller.held or caller.visitor.game_token):
        raise unauthorized("this needs the host's token, as Authorization: Bearer TOKEN")
    if list(caller.held) != match.hosted():
        raise HTTPException(403, "only the game's host can do this")
    return caller


Player = Annotated[Caller, Depends(_player)]
"""A route's caller, who must hold a seat."""
Host = Annotated[Caller, Depends(_host)]
"""A route's caller, who must be the one who created the game."""
