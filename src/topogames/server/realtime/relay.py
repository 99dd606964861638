"""Hearing what other workers do: changes to games, and who is watching them.

PostgreSQL notifies at once. Servers that share a file look at each heartbeat.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from topogames.core.errors import TopogamesError
from topogames.core.game import Json
from topogames.server.jobs.heartbeat import Heartbeat
from topogames.server.realtime.presence import Presence
from topogames.server.realtime.watchers import Watchers
from topogames.server.storage.group_commit import GroupCommit
from topogames.server.storage.store import Store


class Relay:
    def __init__(
        self,
        store: Store,
        heartbeat: Heartbeat,
        watchers: Watchers,
        presence: Presence,
        read: Callable[[str], Awaitable[object]],
    ) -> None:
        """``read`` brings a game up to date, which wakes its watchers."""
        self._store, self._heartbeat, self._read = store, heartbeat, read
        self._watchers, self._presence = watchers, presence
        self._sender = GroupCommit(store.database, self._send_all)
        self._reading: dict[str, asyncio.Task[None]] = {}
        self._stale: set[str] = set()
        self._outage = heartbeat.renewal.outage

    def start(self) -> None:
        if self._store.database.notifies:
            self._presence.share = self._share
            self._store.database.listen(lambda text: self._watchers.soon(partial(self._hear, text)))

    def stop(self) -> None:
        self._presence.share = lambda game_id, is_first: None
        self._sender.close()

    def poll(self) -> None:
        if self._outage != (outage := self._heartbeat.renewal.outage):
            self._outage = outage
            self._watchers.notify_all()  # Their clocks have been set back.
        if self._store.database.notifies:
            self._watchers.soon(lambda: self._presence.keep_workers(self._heartbeat.renewal.others))
        elif self._heartbeat.renewal.others:
            self._watchers.soon(self._refresh_all)

    def _share(self, game_id: str, is_first: bool) -> None:
        message = {"visited": game_id, "first": is_first, "audience": self._presence.here(game_id)}
        self._sender.write(message, lambda _: None)

    def _send_all(self, connection: Connection, messages: list[Json]) -> list[None]:
        self._store.tell(connection, messages)
        return [None] * len(messages)

    def _hear(self, text: str | None) -> None:
        if text is None:
            self._refresh_all()
            for game_id in self._presence.visited():
                self._presence.share(game_id, True)
            return
        match json.loads(text):
            case {"worker": self._store.worker}:
                pass
            case {"changed": game_id}:
                self.refresh(game_id)
            case {"visited": game_id, "worker": worker, "audience": audience, "first": is_first}:
                if self._presence.hear(game_id, worker, audience) and is_first:
                    self._presence.share(game_id, False)

    def _refresh_all(self) -> None:
        for game_id in self._watchers.watched():
            self.refresh(game_id)

    def refresh(self, game_id: str) -> None:
        """Bring a game's watchers up to date, if it has any."""
        if self._watchers.is_watched(game_id) and not self._watchers.closed:
            self._stale.add(game_id)
            if game_id not in self._reading:
                self._reading[game_id] = asyncio.create_task(self._keep_reading(game_id))

    async def _keep_reading(self, game_id: str) -> None:
        try:
            while game_id in self._stale:
                self._stale.remove(game_id)
                with suppress(TopogamesError):
                    await self._read(game_id)
                self._watchers.notify(game_id)  # It may have been deleted.
        finally:
            del self._reading[game_id]
