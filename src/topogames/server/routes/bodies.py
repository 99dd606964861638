"""The JSON bodies that every game shares."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

MAX_NAME = 40
DAY = 24 * 60 * 60


def _clean_name(name: str) -> str | None:
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise ValueError("should be one line of text")
    return name.strip() or None


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_clean_name)]
Count = Annotated[int, Field(ge=0, lt=2**63)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class ClockBody(Body):
    initial: float = Field(gt=0, le=DAY, description="Seconds for each seat.")
    increment: float = Field(0.0, ge=0, le=DAY, description="Seconds added for each move.")


class NewGame(Body):
    """Any other key is an option of the game, such as Aether's `size`."""

    model_config = ConfigDict(extra="allow")

    game: str
    players: list[str] | None = Field(None, description="For each seat: me, open or a bot's name.")
    clock: ClockBody | None = None
    seed: Count | None = None
    name: Name | None = None


class Join(Body):
    invite: str
    name: Name | None = None


class Submission(Body):
    revision: Count | None = Field(None, description="Refuse this if the game has changed since.")


class Resignation(Submission):
    seat: Count | None = None


class ErrorDetail(BaseModel):
    message: str
    line: int | None


class ErrorReply(BaseModel):
    error: ErrorDetail
