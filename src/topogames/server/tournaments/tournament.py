"""One stored tournament, read and changed within a transaction."""

from typing import Any

from sqlalchemy import Connection, func, select

from topogames.server.club.members import Member
from topogames.server.errors import ConflictError, ForbiddenError, NotFoundError
from topogames.server.storage.schema import entries, notes, pairings, tournaments
from topogames.server.tournaments.pairing import How, Pairing, Result
from topogames.server.tournaments.schemas import Stage, TournamentSettings

MAX_ENTRANTS = 200


class Tournament:
    def __init__(self, connection: Connection, tournament_id: str, now: float = 0) -> None:
        """``now`` is the time for what is logged."""
        self.connection, self.id, self._now = connection, tournament_id, now
        row = connection.execute(tournaments.select().filter_by(id=tournament_id)).first()
        if row is None:
            raise NotFoundError("there is no such tournament")
        self.row = row
        self.settings: TournamentSettings = row.settings
        self.status: Stage = row.status
        entered = entries.select().filter_by(tournament=self.id).order_by(entries.c.number)
        self.withdrawn: dict[str, bool] = {
            e.member: e.withdrawn for e in connection.execute(entered)
        }
        """For every entrant, in the order of entry."""
        columns = [pairings.c[name] for name in Pairing._fields]
        played = select(*columns).filter_by(tournament=self.id).order_by(*columns[:3])
        self.pairings = [Pairing(*each) for each in connection.execute(played)]

    @property
    def is_swiss(self) -> bool:
        return self.settings["system"] == "swiss"

    def players(self) -> list[str]:
        return [player for player, has_left in self.withdrawn.items() if not has_left]

    def pairing(self, round: int, board: int, leg: int) -> Pairing:
        found = next((each for each in self.pairings if each[:3] == (round, board, leg)), None)
        if found is None:
            raise NotFoundError("the tournament has no such game")
        return found

    def change(self, **values: Any) -> None:
        self.connection.execute(tournaments.update().filter_by(id=self.id).values(values))

    def add(self, pairing: Pairing) -> None:
        self.connection.execute(pairings.insert(), pairing._asdict() | {"tournament": self.id})
        self.pairings.append(pairing)

    def update(self, pairing: Pairing, **values: Any) -> None:
        key = {"round": pairing.round, "board": pairing.board, "leg": pairing.leg}
        self.connection.execute(
            pairings.update().filter_by(tournament=self.id, **key).values(values)
        )
        self.pairings[self.pairings.index(pairing)] = pairing._replace(**values)

    def settle(self, pairing: Pairing, result: Result, how: How) -> None:
        self.update(pairing, result=result, how=how)

    def enter(self, player: Member) -> None:
        """A late entrant, or one who comes back, is paired from the next round."""
        self.check_not_over()
        if player.id in self.withdrawn:
            self._set_withdrawn(player.id, False)
            return
        if len(self.withdrawn) >= MAX_ENTRANTS:
            raise ForbiddenError(f"a tournament takes at most {MAX_ENTRANTS} players")
        last = self.connection.scalar(
            select(func.max(entries.c.number)).filter_by(tournament=self.id)
        )
        row = {"tournament": self.id, "member": player.id, "number": (last or 0) + 1}
        self.connection.execute(entries.insert(), row | {"withdrawn": False})

    def withdraw(self, player: str) -> None:
        """A game in progress goes on. Whoever has not been paired leaves the table altogether."""
        self.check_not_over()
        if player not in self.withdrawn:
            raise ConflictError("this member has not entered")
        if any(player in pairing.players for pairing in self.pairings):
            self._set_withdrawn(player, True)
        else:
            self.connection.execute(entries.delete().filter_by(tournament=self.id, member=player))

    def check_not_over(self) -> None:
        if self.status == "finished":
            raise ConflictError("the tournament is over")

    def log(self, text: str, organiser: Member | None = None, player: str | None = None) -> None:
        """Names replace ``{organiser}`` and ``{player}`` only when the log is read."""
        count = self.connection.scalar(select(func.count()).where(notes.c.tournament == self.id))
        row = {"tournament": self.id, "number": count, "at": self._now, "text": text}
        who = {"organiser": organiser and organiser.id, "player": player}
        self.connection.execute(notes.insert(), row | who)

    def _set_withdrawn(self, player: str, withdrawn: bool) -> None:
        entry = entries.update().filter_by(tournament=self.id, member=player)
        self.connection.execute(entry.values(withdrawn=withdrawn))
        self.withdrawn[player] = withdrawn
