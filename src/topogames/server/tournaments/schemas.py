"""The shapes of the JSON that shows a tournament."""

from typing import Literal

from typing_extensions import TypedDict

from topogames.server.club.schemas import RatedMember, Terms
from topogames.server.tournaments.pairing import How, Result

Stage = Literal["open", "running", "finished"]


class TournamentSettings(Terms):
    title: str
    system: Literal["swiss", "round_robin"]
    rounds: int | None
    """`null` in a round robin, which goes on until all have met."""
    both_seats: bool
    """Whether each pair plays its start twice, once from each seat."""
    start_within: float
    """The seconds for a first move. Whoever lets them pass forfeits, and is withdrawn."""
    pause: float
    """The seconds between rounds."""


class ListedTournament(TournamentSettings):
    id: str
    status: Stage
    round: int
    created: str


class Standing(TypedDict):
    place: int
    member: RatedMember
    withdrawn: bool
    points: float
    buchholz: float
    sonneborn_berger: float


class PairingJson(TypedDict):
    round: int
    board: int
    leg: int
    first: str
    """The id of the member in seat 0."""
    second: str | None
    """`null` for a bye."""
    game_id: str | None
    """`null` until the game starts, and if none was played."""
    result: Result | None
    how: How | None


class LogLine(TypedDict):
    at: str
    text: str


class TournamentJson(ListedTournament):
    next_round_in: float | None
    """In seconds, between rounds. It stays at 0 while there are fewer than two players."""
    table: list[Standing]
    pairings: list[PairingJson]
    log: list[LogLine]
    """What organisers did, and who was withdrawn."""
