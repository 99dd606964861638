"""The shapes of the JSON that shows a club."""

from typing_extensions import TypedDict

from topogames.core.game import Json
from topogames.server.games.schemas import GameDescription, ListedGame, TimeControlJson


class MemberJson(TypedDict):
    id: str
    name: str
    organiser: bool
    bot: bool
    """Whether the account is a program's."""


class RatingJson(TypedDict):
    rating: int
    provisional: bool
    """Whether it rests on too few games to be trusted."""
    wins: int
    draws: int
    losses: int


class RatedMember(MemberJson):
    ratings: dict[str, RatingJson]
    """For each kind of game in which the member has finished a rated game."""


class Profile(RatedMember):
    since: str
    games: list[ListedGame]
    """The latest from challenges and tournaments."""


class Terms(TypedDict):
    """What a challenge's or a tournament's games are to be."""

    game: str
    ruleset: Json
    """The game's options, as they were given."""
    clock: TimeControlJson
    rated: bool
    bots: bool
    """Whether bot accounts may play."""


class Challenge(Terms):
    id: str
    challenger: RatedMember


class SessionJson(TypedDict):
    id: str
    device: str
    """The `User-Agent` that signed in."""
    created: str
    current: bool


class ExportedGame(GameDescription):
    record: str


class PersonalData(RatedMember):
    since: str
    sessions: list[SessionJson]
    challenges: list[Terms]
    tournaments: list[str]
    """The ids of those that the member entered."""
    games: list[ExportedGame]
