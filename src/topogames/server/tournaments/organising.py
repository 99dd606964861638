"""What an organiser does to a tournament. All but creating it is logged."""

from sqlalchemy import Connection

from topogames.core.game import Event, OutOfTurnError
from topogames.server.club import challenges
from topogames.server.club.members import Member
from topogames.server.errors import ConflictError
from topogames.server.games.match import Match
from topogames.server.games.service import GameService
from topogames.server.storage.rows import new_id
from topogames.server.storage.schema import tournaments
from topogames.server.tournaments.pairing import Pairing, Result
from topogames.server.tournaments.schemas import TournamentSettings
from topogames.server.tournaments.tournament import Tournament


def create(service: GameService, settings: TournamentSettings) -> str:
    challenges.resolved(settings, 0)
    row = {"id": (tournament_id := new_id()), "settings": settings, "status": "open", "round": 0}
    with service.store.database.writing() as connection:
        connection.execute(tournaments.insert(), row | {"created": service.now()})
    return tournament_id


def start(event: Tournament, organiser: Member) -> None:
    if event.status != "open":
        raise ConflictError("the tournament has started already")
    if len(event.players()) < 2:
        raise ConflictError("a tournament needs two players to start")
    event.change(status="running", next_round=0)
    event.log("{organiser} started the tournament.", organiser)


def finish(event: Tournament, organiser: Member) -> None:
    """A round in progress becomes the last."""
    event.check_not_over()
    event.change(settings=event.settings | {"rounds": event.row.round})
    if all(pairing.result for pairing in event.pairings):
        event.change(status="finished", next_round=None)
    event.log(f"{{organiser}} ended the tournament with round {event.row.round}.", organiser)


def correct(event: Tournament, organiser: Member, pairing: Pairing, result: Result) -> None:
    """This changes the table. The game's record and the ratings stay as it was played."""
    if pairing.result is None:
        raise ConflictError("a result can be corrected once its game is over")
    event.settle(pairing, result, "corrected")
    change = f"changed {_place(event, pairing)} from {pairing.result} to {result}"
    event.log(f"{{organiser}} {change}.", organiser)


def add_time(
    service: GameService, tournament_id: str, organiser: Member, player: str, seconds: float
) -> None:
    """Add to a player's clock in their present game, and so to any wait for a first move."""
    with service.store.database.reading() as connection:
        event = Tournament(connection, tournament_id)
    playing = (p for p in event.pairings if p.game_id and not p.result and player in p.players)
    if (pairing := next(playing, None)) is None:
        raise ConflictError("this member is not playing now")

    def decide(match: Match) -> Event:
        if match.table.outcome():
            raise OutOfTurnError("the game is already over")
        return Event("add_time", pairing.players.index(player), {"seconds": seconds})

    def log(connection: Connection) -> None:
        text = f"{{organiser}} gave {{player}} {seconds:g} s more in {_place(event, pairing)}."
        Tournament(connection, tournament_id, service.now()).log(text, organiser, player)

    service.submit(pairing.game_id or "", decide, log)


def _place(event: Tournament, pairing: Pairing) -> str:
    leg = f", game {pairing.leg}" if event.settings["both_seats"] else ""
    return f"round {pairing.round}, board {pairing.board}{leg}"
