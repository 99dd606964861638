"""A game's state, as the JSON that a client is sent."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple, cast

from topogames.core import deadline
from topogames.server.encoding import encode_json
from topogames.server.games import consent
from topogames.server.games.match import Match
from topogames.server.games.scheduler import Scheduler
from topogames.server.games.schemas import (
    GameDescription,
    GameState,
    ListedGame,
    Player,
    PlayerKind,
    TimeControlJson,
)
from topogames.server.games.timers import Timers
from topogames.server.games.views import Form, View, changes
from topogames.server.realtime.presence import Presence
from topogames.server.storage.rows import Listed, Seat, Setup

_PLAYER_KINDS: dict[str, PlayerKind] = {
    "host": "person",
    "guest": "person",
    "open": "open",
    "bot": "bot",
}


class State(NamedTuple):
    """The keys that every game has, which are one client's own, and the game's view."""

    own: GameState
    view: View

    def whole(self) -> list[str]:
        """Its JSON, in parts."""
        return [encode_json(self.own)[:-1], *self.view.whole(), "}"]

    def changes(self, old: "State", form: Form) -> list[str]:
        parts = [*changes(old.own, self.own, form), *self.view.changes(old.view, form)] or [","]
        opening, closing = "{}" if form == "delta" else "[]"
        return [opening + parts[0][1:], *parts[1:], closing]


class States:
    def __init__(self, timers: Timers, scheduler: Scheduler, presence: Presence) -> None:
        self._timers, self._scheduler, self._presence = timers, scheduler, presence

    def build(
        self, match: Match, held: Sequence[int], viewer: int | None, history: bool = True
    ) -> State:
        """A game for the holder of the seats ``held``, as the seat ``viewer`` may see it."""
        view = view_of(match, viewer, history)  # This can take long, so clocks are read after it.
        own: GameState = {
            **describe(match.setup, match.seats, match.updated),
            "revision": match.revision_for(held),
            "you": list(held),
            "seat": viewer,
            "to_act": list(match.table.to_act()),
            "outcome": match.outcome(),
            "can_take_back": match.take_back(held) is not None,
            "can_propose": consent.possible(match, held),
            "proposals": {what: list(each.seats) for what, each in match.proposals.open.items()},
            "declined": match.proposals.refused,
            "rematch": match.rematch_id,
            "notice": self._scheduler.notice(match),
            **self._timers.readings(match),
            **self._presence.of(match.id),
        }
        return State(own, view)


def view_of(match: Match, viewer: int | None, history: bool = True) -> View:
    """A view is kept until there is news for its seat. Where seats take turns, all see the same."""
    viewer = viewer if match.game.simultaneous else None
    news = min(match.last_news) if viewer is None else match.last_news[viewer]
    view = match.views.get((viewer, history))
    if view is None or view.news != news:
        if history:
            with deadline.lifted() if match.game.simulates else nullcontext():
                keys = match.table.view(viewer)
        else:
            left_out = match.game.history_keys
            whole = view_of(match, viewer).keys
            keys = {key: [] if key in left_out else each for key, each in whole.items()}
        view = match.views[viewer, history] = View(keys, news)
    return view


def describe(setup: Setup, seats: Sequence[Seat], updated: float) -> GameDescription:
    """What a game's state and its line in a list have in common."""
    return {
        "id": setup.id,
        "game": setup.game,
        "created": timestamp(setup.created),
        "updated": timestamp(updated),
        "ruleset": setup.ruleset,
        "players": list(map(_player, seats)),
        "host": [number for number, seat in enumerate(seats) if seat.holder == "host"],
        "clock": cast(TimeControlJson, vars(setup.control).copy()) if setup.control else None,
        "turn_time": setup.turn_time,
        "rated": setup.rated,
        "tournament": setup.tournament,
    }


def listed(game: Listed, member: str | None = None) -> ListedGame:
    line = cast(ListedGame, {**describe(game.setup, game.seats, game.updated), **game.listing})
    if member and (held := [n for n, seat in enumerate(game.seats) if seat.member == member]):
        line["you"] = held
    return line


def _player(seat: Seat) -> Player:
    player: Player = {"kind": _PLAYER_KINDS[seat.holder], "name": seat.name}
    if seat.member:
        player["member"], player["bot_account"] = seat.member, seat.bot_account
    return player


@lru_cache(maxsize=4096)
def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")
