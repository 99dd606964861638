"""A run's folder: a record of each game, and a log from which an interrupted run resumes."""

import hashlib
import json
import os
import sys
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from topogames.arena.runner import Measure, Played, run_unordered
from topogames.arena.scheduling import Fixture
from topogames.core.errors import InputError
from topogames.core.files import replacing
from topogames.core.game import Json, Outcome
from topogames.games import get_game

VERSION = 1
SETTINGS, LOG = "run.json", "run.jsonl"


def resume(
    fixtures: Sequence[Fixture],
    folder: str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    seed: int | None = None,
    measure: Measure | None = None,
) -> Generator[Played, None, None]:
    """Yield the games that ``folder`` holds, then play and save the rest, each as it finishes.

    ``seed`` is only noted, for `stored_seed`. With ``measure``, a game that was saved without its
    measures is played again.
    """
    folder = Path(folder)
    if _settings(folder) is None:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / SETTINGS) as file:
            file.write(json.dumps({"version": VERSION, "seed": seed}).encode() + b"\n")
    with _opened(folder / LOG) as log:
        done = _read(log, fixtures, folder / LOG)
        done = {n: game for n, game in done.items() if game.measures or not measure}
        yield from done.values()
        left = ((n, fixture) for n, fixture in enumerate(fixtures, start=1) if n not in done)
        for number, played in run_unordered(left, executor, True, measure):
            name = f"{number:06}{get_game(played.fixture.game).record_suffix}"
            with replacing(folder / name) as file:
                file.write((played.record or "").encode())
            log.write(json.dumps(_line(number, name, played)).encode() + b"\n")
            log.flush()
            os.fsync(log.fileno())
            yield replace(played, record=None)


def stored_seed(folder: Path) -> int | None:
    """The seed with which the run in ``folder`` began, if there is such a run."""
    seed = (_settings(folder) or {}).get("seed")
    return seed if isinstance(seed, int) else None


def _settings(folder: Path) -> Json | None:
    path = folder / SETTINGS
    if not path.exists():
        if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
            raise InputError(f"{folder} holds something other than a run; name a new folder")
        return None
    try:
        settings: Json = json.loads(path.read_bytes())
        is_newer = settings["version"] > VERSION
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{path} is damaged, or is not a run's") from None
    if is_newer:
        raise InputError(f"{path} was made by a newer version of topogames")
    return settings


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    with path.open("a+b") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"another run is using {path.parent}") from None
        yield file


def _read(log: BinaryIO, fixtures: Sequence[Fixture], path: Path) -> dict[int, Played]:
    """A last line that was cut short is dropped. Games beyond ``fixtures`` are left as they are."""
    log.seek(0)
    *lines, last = log.read().split(b"\n")
    done: dict[int, Played] = {}
    for row, text in enumerate([*lines, last], start=1):
        try:
            line = json.loads(text) if text.strip() else None
            if line is None or not 1 <= line["game"] <= len(fixtures):
                continue
            fixture, digest = fixtures[line["game"] - 1], line["fixture"]
            outcome = Outcome(tuple(map(int, line["winners"])), str(line["ending"]))
        except (ValueError, LookupError, TypeError):
            if row > len(lines):
                log.truncate(log.tell() - len(last))
                return done
            raise InputError(f"{path} is damaged; delete line {row} to replay that game") from None
        if digest != _digest(fixture):
            raise InputError(
                f"{path.parent} holds a run with other bots, starts, limits or seed;"
                " repeat its command, or name a new folder"
            )
        done[line["game"]] = Played(fixture, outcome, line.get("fault"), None, line.get("measures"))
    if last:
        log.write(b"\n")
    return done


def _line(number: int, record: str, played: Played) -> Json:
    return {
        "game": number,
        "names": played.fixture.names,
        "winners": played.outcome.winners,
        "ending": played.outcome.ending,
        "fault": played.fault,
        "record": record,
        "fixture": _digest(played.fixture),
    } | ({"measures": played.measures} if played.measures else {})


def _digest(f: Fixture) -> str:
    settings = [f.game, f.ruleset, f.bots, f.seed, f.time, f.nodes, *(f.clock or ())]
    text = json.dumps(settings, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
