"""Who may propose what, and the event that follows once every person agrees.

``held`` is the seats of the person who acts, and ``seen`` is the revision that they last saw.
"""

from collections.abc import Sequence

from topogames.core.game import Event, OutOfTurnError
from topogames.server.games.match import Match
from topogames.server.games.proposals import What
from topogames.server.storage.rows import new_id

_NAMES: dict[What, str] = {"draw": "a draw", "takeback": "a take-back", "rematch": "a rematch"}


def propose(match: Match, held: Sequence[int], what: What, seen: int | None) -> Event:
    """To propose a draw or a rematch that another has proposed is to accept it."""
    if refusal := _refusal(match, held, what):
        raise OutOfTurnError(refusal)
    match.check_seen(held, seen, since=match.proposals.declined.get(what, 0))
    if what == "takeback" and (own := match.take_back(held)):
        return own
    return _agree(match, held, what)


def accept(match: Match, held: Sequence[int], what: What, seen: int | None) -> Event:
    _check_open(match, held, what, seen)
    if held[0] in match.proposals.open[what].seats:
        raise OutOfTurnError(f"you have agreed to {_NAMES[what]} already")
    return _agree(match, held, what)


def decline(match: Match, held: Sequence[int], what: What, seen: int | None) -> Event:
    _check_open(match, held, what, seen)
    return Event("decline", held[0], {"what": what})


def possible(match: Match, held: Sequence[int]) -> list[What]:
    return [what for what in _NAMES if held and not _refusal(match, held, what)]


def _agree(match: Match, held: Sequence[int], what: What) -> Event:
    earlier = proposal.seats if (proposal := match.proposals.open.get(what)) else ()
    if match.is_shared([*earlier, *held]):
        return Event("propose", held[0], {"what": what, "seats": list(held)})
    if what == "takeback":
        event = match.table.take_back(earlier)
        assert event is not None
        return event
    return Event(what, held[0], {"id": new_id()} if what == "rematch" else {})


def _refusal(match: Match, held: Sequence[int], what: What) -> str | None:
    """Why the holder of the seats ``held`` can't propose ``what`` now, or ``None`` if they can."""
    is_over, proposal = not match.table.playing(), match.proposals.open.get(what)
    if match.rematch_id:
        return "the rematch has begun"
    if proposal and held[0] in proposal.seats:
        return f"you have proposed {_NAMES[what]} already"
    if what == "takeback" and match.take_back(held):
        return None
    if what == "takeback" and match.setup.is_competitive:
        return "there are no take-backs in a rated game or a tournament"
    if what == "rematch" and match.setup.tournament:
        return "there are no rematches in a tournament"
    if is_over != (what == "rematch"):
        return "the game is already over" if is_over else "the game is not over yet"
    if match.has_open_seat():
        return "a seat is still open"
    if what == "rematch":
        return None
    if not proposal and (what, held[0]) in match.proposals.tried:
        return f"you can propose {_NAMES[what]} again after the next move"
    if what == "takeback":
        if proposal:
            return "first answer the request for a take-back"
        return None if match.table.take_back(held) else "there is no move to take back"
    if not match.game.agreed_draws:
        return f"{match.game.name} has no draw by agreement"
    return "a bot plays on" if any(seat.holder == "bot" for seat in match.seats) else None


def _check_open(match: Match, held: Sequence[int], what: What, seen: int | None) -> None:
    if what not in match.proposals.open:
        raise OutOfTurnError(f"nobody is proposing {_NAMES[what]}")
    match.check_seen(held, seen, since=match.proposals.open[what].revision)
