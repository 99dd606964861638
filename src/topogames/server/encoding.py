"""Writing JSON, whole or in parts that can be shared and sent one at a time."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import pydantic_core

SLICE = 100
"""The most items of a list in one part. Other threads run between parts."""
CHUNK = 64_000
"""A long message is sent about this many characters at a time."""


def encode_json(value: Any) -> str:
    """Pydantic's writer is the faster, but can't escape a lone surrogate that a user sent."""
    try:
        return pydantic_core.to_json(value, inf_nan_mode="null").decode()
    except pydantic_core.PydanticSerializationError:
        return json.dumps(value, allow_nan=False, separators=(",", ":"))


def more_members(value: Mapping[str, Any]) -> list[str]:
    """An object's members, each after a comma, to follow those of another object."""
    long = {key: each for key, each in value.items() if type(each) is list and len(each) > SLICE}
    parts = more_items({key: value[key] for key in value if key not in long} if long else value)
    for key, items in long.items():
        parts.append(f",{encode_json(key)}:[{encode_json(items[0])}")
        for start in range(1, len(items), SLICE):
            parts += more_items(items[start : start + SLICE])
        parts.append("]")
    return parts


def more_items(value: Mapping[str, Any] | list[Any]) -> list[str]:
    """What is between an object's or a list's brackets, after a comma."""
    return [f",{encode_json(value)[1:-1]}"] if value else []


def chunks(parts: Sequence[str]) -> list[list[str]]:
    grouped: list[list[str]] = []
    size = CHUNK
    for part in parts:
        if size >= CHUNK:
            grouped.append([])
            size = 0
        grouped[-1].append(part)
        size += len(part)
    return grouped
