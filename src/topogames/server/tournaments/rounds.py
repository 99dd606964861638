"""Running tournaments: taking results, and pairing and starting rounds.

Each step is one transaction, and follows from what is stored. So a kill at any moment loses
nothing, and two workers that both take a step can't make it twice.
"""

import zlib
from collections.abc import Mapping

from sqlalchemy import select, true

from topogames.core.errors import TopogamesError
from topogames.core.game import Json
from topogames.server.club import challenges, members, ratings
from topogames.server.games.match import Match
from topogames.server.games.service import GameService
from topogames.server.storage.schema import games, pairings, tournaments
from topogames.server.tournaments.pairing import Board, Pairing, Result, round_robin, swiss
from topogames.server.tournaments.tournament import Tournament

_RESULTS: dict[tuple[bool, bool], Result] = {
    (True, False): "1-0",
    (False, True): "0-1",
    (True, True): "1/2-1/2",
    (False, False): "0-0",
}
"""By whether each seat scores."""
_RUNNING = tournaments.select().filter_by(status="running")
_ENDED = (
    select(games.c.id, games.c.game)
    .join(pairings)
    .where(pairings.c.result.is_(None), games.c.finished == true())
)


def advance_all(service: GameService) -> None:
    """A tournament that fails holds up no other."""
    with service.store.database.reading() as connection:
        running = connection.execute(_RUNNING).all()
    failure = None
    for row in running:
        try:
            _advance(service, row.id, row.next_round)
        except TopogamesError as error:
            failure = error
    if failure:
        raise failure


def _advance(service: GameService, tournament_id: str, next_round: float | None) -> None:
    database = service.store.database
    with database.reading() as connection:
        found = connection.execute(_ENDED.where(pairings.c.tournament == tournament_id)).all()
    if ended := {match.id: match for match in service.read_each(found)}:
        with database.writing() as connection:
            _take_results(service, Tournament(connection, tournament_id, service.now()), ended)
    elif next_round is not None and next_round <= service.timers.uptime():
        _start_round(service, tournament_id)


def _take_results(service: GameService, event: Tournament, ended: Mapping[str, Match]) -> None:
    for pairing in list(event.pairings):
        if not pairing.result and (match := ended.get(pairing.game_id or "")):
            _take_result(event, pairing, match)
            if pairing.leg == 1 and event.settings["both_seats"]:
                second_leg = event.pairing(pairing.round, pairing.board, 2)
                _start_game(service, event, second_leg, match.setup.ruleset)
    if event.row.next_round is None and all(pairing.result for pairing in event.pairings):
        if _was_last_round(event):
            event.change(status="finished")
        elif len(event.players()) > 1 and not _boards(event):
            _end_as_all_have_met(event)
        else:
            event.change(next_round=service.timers.uptime() + event.settings["pause"])


def _take_result(event: Tournament, pairing: Pairing, match: Match) -> None:
    outcome = match.table.outcome()
    assert outcome
    first, second = (
        seat not in match.absent and (seat in outcome.winners or not outcome.winners)
        for seat in (0, 1)
    )
    event.settle(pairing, _RESULTS[first, second], "forfeit" if match.absent else "played")
    for player in (pairing.players[seat] for seat in match.absent):
        event.withdraw(player)
        event.log(
            f"{{player}} did not start in round {pairing.round}, and is withdrawn.", None, player
        )


def _start_round(service: GameService, tournament_id: str) -> None:
    database = service.store.database
    with database.reading() as connection:
        event = Tournament(connection, tournament_id)
    if event.row.next_round is None or len(event.players()) < 2:
        return
    # All boards of a round have the same start. Making it can be slow, so no lock is held.
    number = event.row.round + 1
    ruleset = challenges.resolved(event.settings, zlib.crc32(f"{event.id} {number}".encode()))
    with database.writing() as connection:
        event = Tournament(connection, tournament_id, service.now())
        if event.row.round >= number or event.status != "running" or len(event.players()) < 2:
            return
        if not (boards := _boards(event)):
            _end_as_all_have_met(event)
            return
        for board, (first, second) in enumerate(boards, start=1):
            legs = [Pairing(number, board, 1, first, second)]
            if event.settings["both_seats"]:
                legs.append(Pairing(number, board, 2, second or first, second and first))
            for leg in legs:
                event.add(leg)
                if second is None:
                    event.settle(leg, "1-0" if event.is_swiss else "0-0", "bye")
            if second:
                _start_game(service, event, legs[0], ruleset)
        event.change(round=number, next_round=None)


def _end_as_all_have_met(event: Tournament) -> None:
    event.change(status="finished", next_round=None)
    if event.is_swiss:
        event.log("The tournament ended early, since all who are left have met.")


def _was_last_round(event: Tournament) -> bool:
    rounds = event.settings["rounds"]
    return rounds is not None and event.row.round >= rounds


def _boards(event: Tournament) -> list[Board]:
    players = event.players()
    if not event.is_swiss:
        return round_robin(list(event.withdrawn), players, event.pairings)
    rated = ratings.with_ratings(
        event.connection, members.by_id(event.connection, players).values()
    )

    def rating(player: str) -> float:
        known = rated[player]["ratings"].get(event.settings["game"])
        return known["rating"] if known else ratings.START

    return swiss(sorted(players, key=rating, reverse=True), event.pairings)


def _start_game(service: GameService, event: Tournament, pairing: Pairing, ruleset: Json) -> None:
    """A player who has withdrawn forfeits without a game."""
    first, second = (not event.withdrawn[player] for player in pairing.players)
    if not (first and second):
        event.settle(pairing, _RESULTS[first, second], "forfeit")
        return
    people = members.by_id(event.connection, pairing.players)
    game_id = challenges.start_game(
        event.connection,
        service,
        event.settings,
        ruleset,
        [people[player] for player in pairing.players],
        start_within=event.settings["start_within"],
        tournament=event.id,
    )
    event.update(pairing, game_id=game_id)
