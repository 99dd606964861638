"""Small proofs written out, right and wrong."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from topogames import aether
from topogames.aether.checker import verdict as verdicts
from topogames.aether.checker.claims import Claims
from topogames.aether.checker.lemmas import Scarcity, Shapes
from topogames.aether.checker.rules import Rules
from topogames.aether.checker.syntax import WordReader
from topogames.core.errors import IllegalError

START = "A,B,C/B,C,A/C,A,B"
SECOND = ".,B,C/B,C,A/C,A,B"
WON = "AC,AB,BC/.,C,./.,.,."
ZUGZWANG = "AC,AB,BC/.,.,./.,.,."
HOT = "AB,.,./.,C,./.,.,."
OVER = "ABC,.,./.,.,./.,.,."
DRAWN = "A,B,C/.,.,./.,.,."
MIRRORED = "A,.,.,./.,.,.,B/.,.,A,./.,B,.,."
SCARCITY = "lemma scarcity 1"
FLIP = "symmetry a1 a2 a3 b1 b2 b3 c1 c2 c3"


def head(grid, value, count=0, draw_after=50, types=3):
    return [f"position {grid} {types} 1 {count}", f"draw_after {draw_after}", f"value {value}"]


def draw(*rest, move="a1c2"):
    return [*head(START, "draw"), SCARCITY, f"move {move}", f"hold {SECOND}", *rest]


@pytest.mark.parametrize(
    "lines",
    [
        head(OVER, "loss"),
        head(OVER, "loss", 50),
        head(HOT, "win", 49),
        head(HOT, "draw", 50),
        head(ZUGZWANG, "loss", 48),
        head(ZUGZWANG, "loss", 49, "off"),
        [*head(ZUGZWANG, "draw", 49), "move a1b2", f"hold {ZUGZWANG}"],
        [*head(DRAWN, "draw"), SCARCITY],
        [*head(WON, "win", 49), f"win {WON} b2a1"],
        [*head(WON, "win"), "win AB,AC,BC/.,B,./.,.,. b2a1"],
        draw(f"hold {START}"),
        draw(f"hold {START} a1c2>c2a1", "hold A,B,C/B,C,./C,A,B"),
        draw(f"hold {START}", FLIP, move="a1c2@1"),
    ],
)
def test_right_proofs(check, lines):
    verdict = check(lines)
    assert verdict.error is None
    assert [f"position {verdict.position}", f"value {verdict.value}"] == [lines[0], lines[2]]


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        (head(OVER, "draw", 50), 4, "is a loss, not a draw"),
        (head(HOT, "win", 50), 4, "is a draw, not a win"),
        ([*head(HOT, "draw"), SCARCITY], 4, "is a win, not a draw"),
        (head(ZUGZWANG, "loss", 49), 4, "draws by the count"),
        ([*head(ZUGZWANG, "draw", 48), "move a1b2", f"hold {ZUGZWANG}"], 5, "not safe"),
        ([*head(ZUGZWANG, "draw", 49), "move a2b3", f"hold {ZUGZWANG}"], 5, "empty cell"),
        ([*head(WON, "draw", 49), "move b2a3"], 5, "no hold line"),
        ([*head(ZUGZWANG, "loss"), "move a1b2"], 5, "only a draw"),
        ([*head(DRAWN, "draw"), SCARCITY, "move a1b2"], 6, "needs no move"),
        (head(DRAWN, "draw"), 4, "needs a move line"),
        (head(WON, "win"), 4, "no win line"),
        (head(WON, "loss"), 4, "no win line"),
        ([*head(WON, "win"), f"win {WON} b2a3"], 5, "not a merge"),
        ([*head(WON, "win"), f"win {WON} a3b2"], 5, "empty cell"),
        ([*head(WON, "win"), f"win {WON} a1a2"], 5, "not a knight's move"),
        ([*head(START, "win"), f"win {START} a1c2"], 5, "no win line"),
        ([*head(START, "win"), f"win {START} a1b2"], 5, "not safe"),
        ([*head(HOT, "win"), f"win {HOT} a1b2"], 5, "must not be hot"),
        (draw(), 6, "no hold line"),
        (draw(f"hold {WON}"), 8, "has no answer"),
        (draw(f"hold {OVER}"), 8, "must not be hot"),
        (draw("hold .,A,C/A,C,B/C,B,A"), 8, "the same position"),
        (draw(f"win {SECOND} b1a2"), 8, "the same position"),
        (draw(f"hold {START} a1c2>c2a1 a1c2>c2a1"), 8, "answered twice"),
        (draw(f"hold {START} a1b2>b2a1"), 8, "a1b2 is not safe"),
        (draw(f"hold {START} a1c2>b1c2"), 8, "b1c2 is not safe"),
        (draw(f"hold {START} a1c2>a1c2"), 8, "empty cell"),
        (draw(f"hold {START} a1c2>c2a1@1", FLIP), 8, "not been declared"),
        (draw(f"hold {START} a1c2"), 8, "MERGE>REPLY"),
        (draw("symmetry b1 a1 c1 a2 b2 c2 a3 b3 c3"), 8, "not a symmetry"),
        (draw("symmetry a1 a1 a1 b2 b2 b2 c3 c3 c3"), 8, "not a symmetry"),
        (draw("symmetry a1 b1"), 8, "not a symmetry"),
        (draw("symmetry z9"), 8, "not a cell"),
        (draw("trust me"), 8, "not a line"),
        (draw(""), 8, "not a line"),
        (draw("end"), 8, "checksum"),
        (draw("move a1c2"), 8, "not a line"),
        (draw(SCARCITY), 8, "not a line"),
        (draw("hold A,B/B,A"), 8, "not a grid"),
        (draw("hold A,B,C/D,.,./.,.,."), 8, "not a token"),
        (draw("hold A,B,./.,.,./.,.,."), 8, "no token holds C"),
        ([*head(DRAWN, "draw"), SCARCITY, SCARCITY], 6, "once each"),
        ([*head(DRAWN, "draw"), "lemma luck"], 5, "a lemma is"),
        ([*head(DRAWN, "draw"), "lemma scarcity 2"], 5, "is a zugzwang"),
        ([*head(DRAWN, "draw"), "lemma scarcity 999"], 5, "from 1 to 9"),
        ([*head(DRAWN, "draw"), "lemma shapes 1 1 a1 a1"], 5, "listed twice"),
        ([*head(DRAWN, "draw"), "lemma shapes 1 1 a1,a1"], 5, "a cell twice"),
        ([*head(DRAWN, "draw"), "lemma mirror"], 5, "does not hold on 3×3"),
        (head("ABC,ABC,./.,.,./.,.,.", "loss"), 2, "two tokens"),
        (head("A,B/B,A", "draw"), 2, "from 3 to 12"),
        (head(HOT, "win", "9" * 5000), 2, "the count"),
        (head(HOT, "win", 0, 1), 3, "draw_after must be from 2"),
        (head(HOT, "unknown"), 4, "win, loss or draw"),
        (head(HOT, "win")[:2], 4, "expected 'value VALUE'"),
        ([], 2, "expected 'position"),
    ],
)
def test_wrong_proofs(check, lines, line, cause):
    error = check(lines).error
    assert cause in error.message
    assert error.line == line


def test_the_mirror_shows_only_that_the_mover_cannot_win(check):
    lines = [*head(MIRRORED, "draw", types=2), "lemma mirror"]
    assert "needs a move line" in check(lines).error.message
    assert check([*head(MIRRORED, "draw", 49, types=2), "lemma mirror", "move a1b3"]).valid
    swapped = head("A,.,.,./.,.,.,B/.,.,B,./.,A,.,.", "draw", 49, types=2)
    assert "no hold line" in check([*swapped, "lemma mirror", "move a1b3"]).error.message


@pytest.mark.slow
@pytest.mark.parametrize("lemma", [Scarcity(3), Shapes(4, 5, frozenset({2**14 - 1}))], ids=str)
def test_the_shortcut_over_unlisted_answers_agrees_with_trying_every_reply(lemma):
    def drawn(board):
        tokens = board.tokens.values()
        return lemma.is_drawn([sum(t in token for token in tokens) for t in "ABCDE"], len(tokens))

    def after_merges(board):
        for move in board.safe_moves():
            if "x" in str(move):
                board.push(move)
                yield board
                board.pop()

    rng, game, seen = random.Random(1), Rules(5, 5), set()
    for _ in range(30):
        board = aether.Board(5)
        for _ in range(rng.randrange(2, 16)):
            board.push(rng.choice(board.safe_moves()))
        holds = all(
            drawn(b) or any(map(drawn, after_merges(b.copy()))) for b in after_merges(board.copy())
        )
        try:
            Claims(game, [lemma]).hold(WordReader(game).grid(board.to_text().split()[0]), {})
            accepted = True
        except IllegalError:
            accepted = False
        assert accepted == holds, board.to_text()
        seen.add((holds, drawn(board)))
    assert {(True, False), (False, False)} <= seen


def test_the_verdict_says_whether_the_root_is_the_standard_start(check, prove):
    board = aether.Board(3)
    assert (check(prove(board)).standard_start, check(prove(board)).refutations_checked) == (
        True,
        True,
    )
    board.push(board.safe_moves()[0])
    assert not check(prove(board)).standard_start
    assert not check(prove(aether.Board.from_text("A,B,C/B,C,A/C,A,B 3 1 7"))).standard_start


@pytest.mark.parametrize("workers", [None, ThreadPoolExecutor(2)])
def test_a_proof_in_many_parts_gets_the_same_verdicts(prove, seal, tmp_path, monkeypatch, workers):
    monkeypatch.setattr(verdicts, "PART_LINES", 3)
    lines = prove(aether.Board.from_text("AB,B,C,./B,C,.,./C,D,AD,./.,AD,.,CD 4 1 0"))
    path = tmp_path / "parts.proof"
    holds = [line for line in lines if line.startswith("hold")]

    def checked(lines):
        path.write_bytes(seal(lines))
        return aether.verify(path, executor=workers)

    assert checked(lines).claims == len(holds) > 6
    assert "same position" in checked([*lines, holds[0]]).error.message
    assert "no hold line" in checked([line for line in lines if line != holds[-1]]).error.message
