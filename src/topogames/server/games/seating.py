"""Who sits in which seat: the players of a new game, invites, and bots in open seats."""

from collections.abc import Sequence
from dataclasses import replace

from topogames.core.errors import InputError, known_name
from topogames.core.game import Game, Json
from topogames.server.errors import ConflictError, ForbiddenError
from topogames.server.games.match import Match
from topogames.server.games.service import MAX_SEATS, GameService, check_seats
from topogames.server.storage.rows import Seat, new_secret


def new_seats(game: Game, ruleset: Json, players: Sequence[str] | None, host: Seat) -> list[Seat]:
    """By default the host takes the seat that acts first. Only its first seat has its name."""
    table = game.start(ruleset)
    check_seats(table.seats)
    if players is None:
        players = ["me" if seat == table.to_act()[0] else "open" for seat in range(table.seats)]
    if len(players) != table.seats:
        raise InputError(f"players must have {table.seats} entries, not {len(players)}")
    seats = []
    for player in (known_name("player", each, ["me", "open", *game.bots]) for each in players):
        if player == "me":
            seats.append(host)
            host = replace(host, name=None)
        else:
            seats.append(Seat("open") if player == "open" else Seat("bot", player))
    return seats


def join(games: GameService, game_id: str, invite: str, token: str, guest: Seat) -> int:
    """Give the invite's seat to ``token``, and return its number. This can safely be repeated."""
    store = games.store
    seat = store.invited_seat(game_id, invite)
    if seat is None:
        raise ForbiddenError("this invite is not one of this game's")
    if store.seats_of(game_id, token) not in (None, (seat,)):
        raise ConflictError("this token holds another seat in the game")
    guest = replace(guest, joined=games.now())
    is_new = store.take_seat(game_id, seat, guest, games.timers.uptime(), token)
    if not is_new and store.seats_of(game_id, token) != (seat,):
        raise ConflictError("this invite has been used")
    games.read(game_id)  # This tells the listeners of the new seating.
    return seat


def resume(games: GameService, match: Match) -> str:
    """Make another token for the host's seats."""
    if any(seat.holder in ("open", "guest") for seat in match.seats):
        raise ForbiddenError("a game with an invited seat can't be resumed without its token")
    if any(seat.member for seat in match.seats):
        raise ForbiddenError("this is a member's game; sign in to play it")
    games.store.add_token(match.id, token := new_secret(), match.hosted())
    return token


def invite_again(games: GameService, game_id: str, seat: int) -> str:
    """Make a new invite for an open seat, in place of the old one."""
    if seat >= MAX_SEATS or not games.store.set_invite(game_id, seat, invite := new_secret()):
        raise _not_open(seat)
    return invite


def fill(games: GameService, game_id: str, seat: int, bot: str) -> Match:
    """Give an open seat to a bot."""
    match = games.read(game_id)
    if seat >= len(match.seats):
        raise _not_open(seat)
    bot = known_name("bot", bot, match.game.bots)
    if not games.store.take_seat(
        game_id, seat, Seat("bot", bot, games.now()), games.timers.uptime()
    ):
        raise _not_open(seat)
    return games.read(game_id)


def _not_open(seat: int) -> ConflictError:
    return ConflictError(f"seat {seat} is not open")
