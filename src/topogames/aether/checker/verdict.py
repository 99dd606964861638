"""Checking a proof from its first line to its last."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from operator import call
from os import PathLike
from pathlib import Path

from topogames.aether.checker.claims import Claims, Ledger, Reply, RootClaim
from topogames.aether.checker.colours import Colours
from topogames.aether.checker.lemmas import Lemma, Mirror, Question, Scarcity, Shapes
from topogames.aether.checker.proof_file import ProofLine, read_lines
from topogames.aether.checker.rules import Move, Rules, full_sets
from topogames.aether.checker.syntax import WordReader, read_number
from topogames.core.errors import IllegalError, InputError, UnreadableError, quoted, whole_number
from topogames.core.parallel import in_order

MAX_COUNT = 10**18 - 1
VALUE_LINE = 4
PART_LINES = 5000
LEMMA_ORDER = (Scarcity, Shapes, Mirror, Colours)

ProgressCallback = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Verdict:
    """What a proof shows. One that is not valid shows nothing, and has only its ``error``."""

    valid: bool
    position: str | None = None
    value: str | None = None
    draw_after: int | None = None
    lemmas: tuple[str, ...] = ()
    claims: int = 0
    error: InputError | None = None
    standard_start: bool = field(default=False, compare=False)
    """Whether the position is the rulebook's set-up for its size and number of types."""
    refutations_checked: bool = field(default=False, compare=False)
    """Whether no answer of the SAT solver was taken on trust."""


def verify(
    path: str | PathLike[str],
    *,
    progress: ProgressCallback | None = None,
    check_refutations: bool = True,
    executor: Executor | None = None,
) -> Verdict:
    """Check a proof file. A bad proof gets a verdict too; a file that can't be read, ``OSError``.

    ``progress(stage, done, total)`` is called for each step of ``"lemmas"``, then ``"lines"``. An
    ``executor``'s workers share the work.
    """
    if not isinstance(path, str | PathLike):
        raise InputError(f"a proof is given by its path, not {type(path).__name__}")
    with Path(path).open("rb") as file:
        try:
            if not file.seekable():
                raise InputError("a proof is read twice, so it must be a file and not a pipe")
            # The first reading finds damage in seconds. The second relies on nothing from it.
            last = max(line.number for line in read_lines(file))
            checker = _ProofChecker(read_lines(file), last, progress or (lambda *_: None))
            return checker.verdict(check_refutations, executor)
        except InputError as error:
            return Verdict(valid=False, error=error)


@contextmanager
def _at_line(number: Callable[[], int]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.line = error.line or number()
        raise


def _settle(question: Question, rules: Rules, check_refutation: bool, line: int) -> Ledger:
    with _at_line(lambda: line):
        question.settle(rules, check_refutation)
    return Ledger()


@dataclass(frozen=True)
class _Part:
    """Some lines of a proof's body, with all that is needed to check them alone."""

    rules: Rules
    lemmas: list[Lemma]
    lines: list[ProofLine]
    """Every earlier symmetry comes first."""
    root: tuple[RootClaim, ProofLine | None] | None = None
    """In the last part, the root's claim and its move."""

    def check(self) -> Ledger:
        read, claims = WordReader(self.rules), Claims(self.rules, self.lemmas)
        with _at_line(lambda: claims.line):
            for claims.line, text in self.lines:
                match text.split(" "):
                    case ["hold", grid, *answers]:
                        claims.hold(read.grid(grid), _read_answers(read, answers))
                    case ["win", grid, merge]:
                        claims.win(read.grid(grid), read.move(merge))
                    case ["symmetry", *names]:
                        read.declare_symmetry(names)
                    case _:
                        raise UnreadableError(
                            f"{quoted(text)} is not a line that a proof can have here"
                        )
            if self.root:
                root, move = self.root
                claims.line = move.number if move else VALUE_LINE
                claims.root(root, read.reply(move.text.removeprefix("move ")) if move else None)
        return claims.ledger


class _ProofChecker:
    """One pass over a proof. ``_words`` is the current line, whose number any error gets."""

    def __init__(self, lines: Iterator[ProofLine], last: int, progress: ProgressCallback) -> None:
        self._lines = lines
        self._last = last
        self._progress = progress
        self._number = 0
        self._words: list[str] = []

    def verdict(self, check_refutations: bool, executor: Executor | None) -> Verdict:
        with _at_line(lambda: self._number):
            grid, types, player, count = self._expect("position GRID TYPES PLAYER COUNT")
            size = whole_number("the number of rows", grid.count("/") + 1, 3, 12)
            rules = Rules(size, read_number("the number of types", types, 2, 12))
            read_number("the player to move", player, 1, 2)
            root = self._root(WordReader(rules), grid, count)
            lemmas = self._lemmas(rules, WordReader(rules))
        questions = []
        for line, lemma in lemmas.items():
            with _at_line(partial(int, line)):
                asked = lemma.questions(rules)
                questions += [partial(_settle, q, rules, check_refutations, line) for q in asked]
        total, ledger = self._last - self._number, Ledger()
        parts = (part.check for part in self._parts(rules, list(lemmas.values()), root))
        # Lemmas and lines are checked side by side, and the verdict waits for all of them.
        work: Iterator[Callable[[], Ledger]] = chain(questions, parts)
        results: Iterator[Ledger] = in_order(call, work, executor)
        for done in range(len(questions)):
            self._progress("lemmas", done, len(questions))
            next(results)
        for done in range(total):
            self._progress("lines", done, total)
            if not done % PART_LINES:
                ledger.merge(next(results, Ledger()))
        for rest in results:
            ledger.merge(rest)
        ledger.check_nothing_owed()
        return Verdict(
            valid=True,
            position=f"{grid} {types} {player} {count}",
            value=root.value,
            draw_after=root.draw_after,
            lemmas=tuple(map(str, lemmas.values())),
            claims=len(ledger.checked),
            standard_start=(root.position, player, root.count) == (rules.start(), "1", 0),
            refutations_checked=check_refutations,
        )

    def _advance(self) -> None:
        self._number, text = next(self._lines)
        self._words = text.split(" ")

    def _expect(self, form: str) -> list[str]:
        self._advance()
        keyword, *fields = form.split()
        if self._words[0] != keyword or len(self._words) != 1 + len(fields):
            raise UnreadableError(f"expected '{form}', not {quoted(' '.join(self._words))}")
        return self._words[1:]

    def _root(self, read: WordReader, grid: str, count: str) -> RootClaim:
        position = read.grid(grid)
        if full_sets(position).bit_count() > 1:
            raise IllegalError("two tokens hold a full set, but the first one ends the game")
        plies = read_number("the count", count, 0, MAX_COUNT)
        (limit,) = self._expect("draw_after PLIES")
        draw_after = None if limit == "off" else read_number("draw_after", limit, 2, MAX_COUNT)
        (value,) = self._expect("value VALUE")
        if value not in ("win", "loss", "draw"):
            raise UnreadableError(f"the value must be win, loss or draw, not {quoted(value)}")
        return RootClaim(position, plies, draw_after, value)

    def _lemmas(self, rules: Rules, read: WordReader) -> dict[int, Lemma]:
        """By their lines."""
        lemmas: dict[int, Lemma] = {}
        self._advance()
        while self._words[0] == "lemma":
            lemma = _read_lemma(rules, read, self._words[1:])
            rank = LEMMA_ORDER.index(type(lemma))
            if any(LEMMA_ORDER.index(type(earlier)) >= rank for earlier in lemmas.values()):
                raise UnreadableError(
                    "lemmas come once each, in the order scarcity, shapes, mirror, colours"
                )
            lemmas[self._number] = lemma
            self._advance()
        return lemmas

    def _parts(self, rules: Rules, lemmas: list[Lemma], root: RootClaim) -> Iterator[_Part]:
        symmetries: list[ProofLine] = []
        part: list[ProofLine] = []
        move, may_move, first = None, True, self._number
        for line in chain([ProofLine(first, " ".join(self._words))], self._lines):
            if line.text == "end":
                break
            if line.number > first and not (line.number - first) % PART_LINES:
                yield _Part(rules, lemmas, part)
                part = symmetries.copy()
            keyword = line.text.partition(" ")[0]
            if keyword == "move" and may_move:
                move = line
            else:
                part.append(line)
            if keyword == "symmetry":
                symmetries.append(line)
            else:
                may_move = False
        yield _Part(rules, lemmas, part, (root, move))


def _read_lemma(rules: Rules, read: WordReader, words: list[str]) -> Lemma:
    def bound(word: str) -> int:
        return read_number("a number of carriers", word, 1, len(rules.cells))

    match words:
        case ["scarcity", scarce]:
            return Scarcity(bound(scarce))
        case ["shapes", scarce, most, *listed] if listed:
            shapes = frozenset(map(read.shape, listed))
            if len(shapes) < len(listed):
                raise UnreadableError("a shape is listed twice")
            return Shapes(bound(scarce), bound(most), shapes)
        case ["mirror"]:
            return Mirror(rules)
        case ["colours"]:
            return Colours(rules)
    raise UnreadableError(
        "a lemma is 'scarcity K', 'shapes K M SHAPE...', 'mirror' or 'colours', "
        f"not {quoted(' '.join(words))}"
    )


def _read_answers(read: WordReader, words: list[str]) -> dict[Move, Reply]:
    answers = {}
    for word in words:
        text, arrow, reply = word.partition(">")
        if not arrow:
            raise UnreadableError(f"an answer is MERGE>REPLY, not {quoted(word)}")
        merge = read.move(text)
        if merge in answers:
            raise IllegalError(f"{text} is answered twice")
        answers[merge] = read.reply(reply)
    return answers
