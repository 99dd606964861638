"""The parts that the bodies of requests are made of."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from topogames.server.club.members import MAX_NAME

DAY = 24 * 60 * 60
RAW_TEXT = {"requestBody": {"content": {"text/plain": {"schema": {"type": "string"}}}}}
"""Describes a route that takes a file's bytes."""


def _clean_name(name: str) -> str | None:
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise ValueError("should be one line of text")
    return name.strip() or None


def imported_name(name: str) -> str | None:
    """A name from a record, made fit for a seat."""
    joiners = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelled with them.
    words = "".join(c if c.isprintable() or c in joiners else " " for c in name).split()
    return None if words in ([], ["?"]) else " ".join(words)[:MAX_NAME]


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_clean_name)]
Id = Annotated[str, Field(pattern=r"^[\w-]{1,100}$")]
Count = Annotated[int, Field(ge=0, lt=2**63)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class ClockBody(Body):
    initial: float = Field(gt=0, le=DAY, description="Seconds for each seat.")
    increment: float = Field(
        0.0,
        ge=0,
        le=DAY,
        description="Seconds added for each move, or in TopoGo for each hundredth of its Time.",
    )


class Submission(Body):
    revision: Count | None = Field(
        default=None,
        description="Refuse this if the seat could see a change since that revision.",
    )


class SeatSubmission(Submission):
    seat: Count | None = Field(
        default=None,
        description="Which of the token's seats this is for. By default, the first that is to act.",
    )
