"""The large part of a state, which all who see the same share. Nothing is worked out twice."""

from collections.abc import Mapping
from itertools import count
from typing import Any, Literal

from topogames.server.encoding import more_items, more_members
from topogames.server.realtime.deltas import delta
from topogames.server.realtime.patches import patch

Form = Literal["state", "patch", "delta"]
KEPT_CHANGES = 4

_serials = count()


class View:
    def __init__(self, keys: Mapping[str, Any], news: int) -> None:
        self.keys = keys
        self.news = news
        """The revision at which it last changed."""
        self._serial = next(_serials)
        self._whole: list[str] | None = None
        self._changes: dict[tuple[Form, int], list[str]] = {}

    def whole(self) -> list[str]:
        if self._whole is None:
            self._whole = more_members(self.keys)
        return self._whole

    def changes(self, old: "View", form: Form) -> list[str]:
        """The members of a delta, or the items of a patch."""
        if old is self:
            return []
        if (parts := self._changes.get(key := (form, old._serial))) is None:
            parts = changes(old.keys, self.keys, form)
            self._changes = dict([*self._changes.items(), (key, parts)][-KEPT_CHANGES:])
        return parts


def changes(old: Mapping[str, Any], new: Mapping[str, Any], form: Form) -> list[str]:
    return more_members(delta(old, new)) if form == "delta" else more_items(patch(old, new))
