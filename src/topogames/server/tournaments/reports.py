"""A tournament as JSON, its table as CSV, and its games as one file of records."""

import csv
import io
from typing import Any, cast

from sqlalchemy import Connection, Row

from topogames.server.club import members
from topogames.server.club.ratings import with_ratings
from topogames.server.games.service import GameService
from topogames.server.games.states import timestamp
from topogames.server.storage.schema import notes, tournaments
from topogames.server.tournaments.schemas import (
    ListedTournament,
    LogLine,
    PairingJson,
    Standing,
    TournamentJson,
)
from topogames.server.tournaments.standings import standings
from topogames.server.tournaments.tournament import Tournament


def latest(connection: Connection, limit: int, offset: int = 0) -> list[ListedTournament]:
    """Those that are not over come first."""
    order = tournaments.c.status == "finished", tournaments.c.created.desc()
    page = tournaments.select().order_by(*order).limit(limit).offset(offset)
    return list(map(_listed, connection.execute(page)))


def describe(event: Tournament, uptime: float) -> TournamentJson:
    next_round = event.row.next_round
    return {
        **_listed(event.row),
        "next_round_in": None if next_round is None else round(max(0, next_round - uptime), 1),
        "table": _table(event),
        "pairings": [cast(PairingJson, pairing._asdict()) for pairing in event.pairings],
        "log": _log(event),
    }


def table_csv(event: Tournament) -> str:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["Place", "Name", "Points", "Buchholz", "Sonneborn-Berger", "Bot", "Withdrawn"])
    for line in _table(event):
        member, figures = (
            line["member"],
            (line["points"], line["buchholz"], line["sonneborn_berger"]),
        )
        # A spreadsheet would take such a name for a formula.
        name = "'" * member["name"].startswith(tuple("=+-@")) + member["name"]
        marks = ("yes" * mark for mark in (member["bot"], line["withdrawn"]))
        writer.writerow([line["place"], name, *(f"{each:g}" for each in figures), *marks])
    return text.getvalue()


def records(service: GameService, event: Tournament) -> str:
    """The finished games as they were played. A forfeit is no game, and is left out."""
    texts = []
    for pairing in event.pairings:
        if (
            pairing.game_id
            and pairing.result
            and not (match := service.read(pairing.game_id)).absent
        ):
            tags = {"Event": event.settings["title"], "Round": f"{pairing.round}.{pairing.leg}"}
            tags |= {"CorrectedResult": pairing.result} if pairing.how == "corrected" else {}
            texts.append(match.record(tags))
    return "\n".join(texts)


def _listed(row: Row[Any]) -> ListedTournament:
    facts = {"id": row.id, "status": row.status, "round": row.round}
    return cast(ListedTournament, row.settings | facts | {"created": timestamp(row.created)})


def _table(event: Tournament) -> list[Standing]:
    people = members.by_id(event.connection, event.withdrawn)
    rated = with_ratings(event.connection, people.values())
    return [
        {
            "place": line.place,
            "member": rated[line.player],
            "withdrawn": event.withdrawn[line.player],
            "points": line.points,
            "buchholz": line.buchholz,
            "sonneborn_berger": line.sonneborn_berger,
        }
        for line in standings(list(event.withdrawn), event.pairings, event.is_swiss)
    ]


def _log(event: Tournament) -> list[LogLine]:
    own = notes.select().filter_by(tournament=event.id).order_by(notes.c.number)
    rows = event.connection.execute(own).all()
    ids = {each for row in rows for each in (row.organiser, row.player) if each}
    names = {key: each.name for key, each in members.by_id(event.connection, ids).items()}
    return [
        {
            "at": timestamp(row.at),
            "text": row.text.format(
                organiser=names.get(row.organiser), player=names.get(row.player)
            ),
        }
        for row in rows
    ]
