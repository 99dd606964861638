"""The parts of a running server, and how the event loop reaches a stored game."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from topogames.core.game import Game
from topogames.server.club import ratings
from topogames.server.games.match import Match
from topogames.server.games.scheduler import Scheduler
from topogames.server.games.service import Decide, GameService
from topogames.server.games.states import States
from topogames.server.games.timers import Timers
from topogames.server.jobs.heartbeat import Heartbeat
from topogames.server.jobs.queues import Queues
from topogames.server.jobs.warm_up import WarmUp
from topogames.server.limits import Limits
from topogames.server.rate_limits import RateLimit, per_second
from topogames.server.realtime.presence import Presence
from topogames.server.realtime.relay import Relay
from topogames.server.realtime.watchers import Watchers
from topogames.server.site import Site
from topogames.server.storage import Location, open_database
from topogames.server.storage.store import Store
from topogames.server.tournaments import rounds

T = TypeVar("T")


class Services:
    def __init__(self, db: Location, now: Callable[[], float], site: Site, limits: Limits) -> None:
        self.site, self.limits, self.now = site, limits, now
        self.database = open_database(db)
        self.store = Store(self.database)
        self.queues = Queues(limits)
        self.heartbeat = Heartbeat(self.store, now)
        self.warm_up = WarmUp(self.heartbeat.uptime)
        self.watchers = Watchers()
        self.timers, notify = Timers(self.heartbeat, self.warm_up), self.watchers.notify
        self.games = GameService(self.store, self.timers, limits, now, self.queues.snapshots)
        self.presence = Presence(limits, on_change=notify)
        self.scheduler = Scheduler(self.games, self.queues, on_notice=notify)
        self.games.listeners.append(lambda match: notify(match.id))
        self.states = States(self.timers, self.scheduler, self.presence)
        self._relay = Relay(self.store, self.heartbeat, self.watchers, self.presence, self.read)
        self.long_sends = asyncio.Lock()
        """Long messages take turns, so that between any two chunks all other work is done."""

        self.request_limit = per_second(limits.request_rate, "requests")
        self.message_limit = per_second(limits.message_rate, "messages")
        refusal = f"one address may start {limits.new_games:,} games an hour"
        self.new_game_limit = RateLimit(limits.new_games, 3600, refusal)
        refusal = "there have been too many tries of a password; wait a few minutes"
        self.tries_from_address = RateLimit(limits.sign_ins, 60, refusal)
        self.tries_of_name = RateLimit(limits.sign_ins / 6, 300, refusal)

    def start(self) -> None:
        self.watchers.start()
        self.heartbeat.start(self.scheduler.poll, self._relay.poll, self._run_club)
        self.warm_up.start(on_ready=self.watchers.notify_all)
        self.scheduler.start()
        self._relay.start()

    def stop(self) -> None:
        self.warm_up.stop()
        self.heartbeat.stop()
        self.scheduler.stop()
        self._relay.stop()
        self.queues.close()
        self.store.close()

    async def work_on(self, game_id: str, work: Callable[[], T], is_seated: bool = True) -> T:
        """Run ``work`` on a stored game, in the queue that suits the game and who is asking."""
        if not is_seated:
            return await self.queues.spectators.run(work, game_id)
        if (await self.game_of(game_id)).simulates:
            return await self.queues.simulations.run(work, game_id)
        return await self.queues.quick.run(work, game_id)

    async def submit(self, game_id: str, decide: Decide) -> Match:
        """A move that takes no simulation is cheaper to make here than to hand to a thread."""
        match = self.games.cached(game_id)
        if match and not match.is_slow:
            written: asyncio.Future[Match | Exception | None] = asyncio.Future()

            def finish(result: Match | Exception | None) -> None:
                self.watchers.soon(lambda: None if written.done() else written.set_result(result))

            if self.games.submit_cached(match, decide, finish) and (result := await written):
                if isinstance(result, Exception):
                    raise result
                return result
        return await self.work_on(game_id, partial(self.games.submit, game_id, decide))

    async def read(self, game_id: str, is_seated: bool = False) -> Match:
        """Only replaying a log can be slow, so a cached game doesn't wait behind simulations."""
        read = partial(self.games.read, game_id)
        if self.games.cached(game_id):
            return await self.queues.quick.run(read)
        return await self.work_on(game_id, read, is_seated)

    def refresh(self, game_ids: Iterable[str]) -> None:
        """Tell the watchers of games that were changed without an event."""
        for game_id in game_ids:
            self._relay.refresh(game_id)

    async def game_of(self, game_id: str) -> Game:
        """Which kind of game this is. Its log is not replayed."""
        if match := self.games.cached(game_id):
            return match.game
        return await self.queues.quick.run(partial(self.games.game_of, game_id))

    async def query(self, read: Callable[[Connection], T]) -> T:
        """Read something of the club's."""

        def work() -> T:
            with self.database.reading() as connection:
                return read(connection)

        return await self.queues.club.run(work)

    async def wait_until_compiled(self, game: str) -> None:
        """Wait for compiled code that the rules run on. Compiling it here would stall everyone."""
        while self.warm_up.ready_at(game) is None and not self.watchers.closed:
            await asyncio.sleep(0.05)

    def _run_club(self) -> None:
        if self.heartbeat.renewal.is_leader:
            ratings.count_finished(self.games)
            rounds.advance_all(self.games)
