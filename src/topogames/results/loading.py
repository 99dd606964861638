"""Gathering results from record files, and deciding which games count."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from topogames import aether
from topogames.arena.ratings import Result
from topogames.core.errors import InputError, quoted, unknown_name
from topogames.core.names import is_bye
from topogames.core.text import read_stream, read_text
from topogames.results.records import RecordedGame, read_games
from topogames.topogo.records import MAX_BYTES

GAMES = ("aether", "topogo")
NOT_RECORDS = ("run.json", "run.jsonl")
"""What the arena keeps beside its records."""

_NAMES_ARE_IN = {"aether": "the White and Black tags", "topogo": '"names"', None: "the row"}

Source = str | os.PathLike[str] | BinaryIO


@dataclass(frozen=True)
class Remark:
    """Something amiss at a place in a file."""

    file: str
    line: int | None
    message: str
    reason: str | None = None
    """Why it was skipped: unreadable, unfinished, unnamed, bye, self_played or duplicate."""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}: line {self.line}"
        return f"{place}: {'skipped: ' if self.reason else ''}{self.message}"


@dataclass
class Reading:
    """The games that count, and remarks on the rest."""

    game: str | None = None
    """`None` if no game could be read."""
    results: list[Result] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    """About games that count all the same."""


def load_results(
    sources: Source | Iterable[Source],
    *,
    game: str | None = None,
    size: int | None = None,
    types: int | None = None,
) -> Reading:
    """The results in some files, folders and binary streams, ready for `rate`.

    ``game`` passes over the other game's records; without it, a mixture raises `InputError`.
    ``size`` and ``types`` are for games of Aether whose tags do not give them. A path that does
    not exist raises `OSError`.
    """
    if game is not None and game not in GAMES:
        raise unknown_name("game", game, GAMES)
    aether.read_records("", size=size, types=types)  # Refuses a bad option at once.
    single = isinstance(sources, str | os.PathLike) or hasattr(sources, "read")
    given: list[Source] = [sources] if single else list(sources)  # type: ignore[list-item, arg-type]
    collector = _Collector(game or GAMES[0])
    for name, source in list(_files(given, collector.reading)):
        try:
            if isinstance(source, Path):
                text, is_json = read_text(source, MAX_BYTES), source.suffix.lower() == ".json"
            else:
                text, is_json = read_stream(source, MAX_BYTES), False
            games = read_games(text, is_json, size, types)
        except InputError as error:
            collector.reading.skipped.append(Remark(name, error.line, error.message, "unreadable"))
        except OSError as error:
            collector.reading.skipped.append(Remark(name, None, str(error.strerror), "unreadable"))
        else:
            collector.add(
                name, [recorded for recorded in games if not game or recorded.game in (None, game)]
            )
    return collector.close()


def _files(sources: list[Source], reading: Reading) -> Iterator[tuple[str, Path | BinaryIO]]:
    """Each file once, with its name."""
    seen: set[Hashable] = set()
    for source in sources:
        found: list[tuple[str, Path | BinaryIO, Hashable]]
        if isinstance(source, str | os.PathLike):
            paths = [
                path for path in _within(Path(source), reading) if path.name not in NOT_RECORDS
            ]
            found = [(str(path), path, os.path.realpath(path)) for path in paths]
        else:
            found = [(str(getattr(source, "name", "<stream>")), source, id(source))]
        for name, file, key in found:
            if key in seen:
                reading.warnings.append(Remark(name, None, "given twice, and read once"))
            else:
                seen.add(key)
                yield name, file


def _within(path: Path, reading: Reading) -> list[Path]:
    """The file itself, or those in and below a folder that are not hidden."""

    def note(error: OSError) -> None:
        reading.skipped.append(Remark(error.filename, None, str(error.strerror), "unreadable"))

    path.stat()
    if not path.is_dir():
        return [path]
    paths: list[Path] = []
    for folder, folders, names in os.walk(path, onerror=note):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += (Path(folder, name) for name in names if not name.startswith("."))
    return sorted(filter(os.path.isfile, paths))


class _Collector:
    """Builds a `Reading` file by file, leaving out copies and unifying the spellings of names."""

    def __init__(self, game_of_spreadsheets: str) -> None:
        self.reading = Reading()
        self._game_of_spreadsheets = game_of_spreadsheets
        self._first_file: dict[str, str] = {}
        self._copies: dict[Hashable, list[str]] = defaultdict(list)
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self._first_use: dict[str, tuple[str, int | None]] = {}

    def add(self, file: str, games: list[RecordedGame]) -> None:
        repeats: Counter[Hashable] = Counter()
        for recorded in games:
            if not recorded.error:
                self._note_game(recorded.game, file)
            players = tuple(map(_player, recorded.names))
            if skip := _why_skipped(recorded, players) or self._copy(
                file, recorded, players, repeats
            ):
                self.reading.skipped.append(Remark(file, recorded.line, *skip))
                continue
            assert recorded.ranks
            self.reading.results.append(Result(players, recorded.ranks))
            self.reading.warnings += (Remark(file, *warning) for warning in recorded.warnings)
            for player, name in zip(players, map(_tidy, recorded.names), strict=True):
                self._spellings[player][name] += 1
                self._first_use.setdefault(name, (file, recorded.line))

    def close(self) -> Reading:
        """Give each player the commonest spelling of the name."""
        reading, usual = self.reading, {}
        for player, uses in self._spellings.items():
            usual[player], *others = sorted(uses, key=lambda name: (-uses[name], name))
            for name in others:
                message = f"{quoted(name)} is taken to be {quoted(usual[player])}"
                reading.warnings.append(Remark(*self._first_use[name], message))
        reading.results = [
            Result(tuple(usual[player] for player in result.names), result.ranks)
            for result in reading.results
        ]
        return reading

    def _note_game(self, game: str | None, file: str) -> None:
        if game is None:
            self.reading.game = self.reading.game or self._game_of_spreadsheets
            return
        self.reading.game = game
        self._first_file.setdefault(game, file)
        if len(files := self._first_file) > 1:
            raise InputError(
                f"{files['aether']} is Aether and {files['topogo']} is TopoGo, and ratings are for "
                "one game at a time; choose with --game aether or --game topogo"
            )

    def _copy(
        self,
        file: str,
        recorded: RecordedGame,
        players: tuple[str, ...],
        repeats: Counter[Hashable],
    ) -> tuple[str, str] | None:
        """A game counts as many times as the file that repeats it most has it."""
        if recorded.identity is None:
            return None
        key = (players, recorded.ranks, recorded.identity)
        copies = self._copies[key]
        repeats[key] += 1
        if repeats[key] <= len(copies):
            original = copies[repeats[key] - 1]
            return f"a copy of {original}; if it is not, give it a Round", "duplicate"
        if copies:
            message = f"the same as {copies[0]}, and counted again; delete it if it is a copy"
            self.reading.warnings.append(Remark(file, recorded.line, message))
        copies.append(f"the game at line {recorded.line} of {file}")
        return None


def _why_skipped(recorded: RecordedGame, players: tuple[str, ...]) -> tuple[str, str] | None:
    """Why a game can't count: the message and the reason."""
    if any(map(is_bye, players)):
        return "a bye is not a game", "bye"
    if recorded.error:
        return recorded.error.message, "unreadable"
    if recorded.ranks is None:
        return "the game has no result", "unfinished"
    if not players or not all(player.strip("?- ") for player in players):
        return f"a player has no name; give them all in {_NAMES_ARE_IN[recorded.game]}", "unnamed"
    for player, name in zip(players, recorded.names, strict=True):
        if players.count(player) > 1:
            return f"{quoted(name)} plays more than one side", "self_played"
    return None


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _player(name: str) -> str:
    """What is left of a name without its case, spacing and Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    visible = "".join(char for char in folded if unicodedata.category(char) != "Cf")
    return " ".join(visible.replace("’", "'").split())
