"""The solver's proofs pass, and forgeries of them, with the checksum made good, do not."""

import random
import re
from functools import cache

import pytest

from tests.aether.known import POSITIONS
from topogames import aether
from topogames.aether.checker.lemmas import Question

DECIDED = [
    known
    for known in POSITIONS
    if known["plies"] and known["plies"] <= 8 and known["position"].count("/") < 4
]
MIDDLE_GAME = ".,B,.,AD/B,.,CD,A/.,AD,.,B/CD,A,B,. 4 1 0"
ROOTS = [
    "A,B,C/B,C,A/C,A,B 3 1 0",
    "B,B,AC/A,.,BC/.,C,AB 3 1 0",
    ".,B,./C,B,./A,AC,BC 3 1 49",
    ".,C,B/.,C,B/BC,AB,AC 3 2 49",
    MIDDLE_GAME,
]


@pytest.fixture(autouse=True)
def recheck_each_lemma_once(monkeypatch):
    settle = Question.settle
    passed = set()

    def once(question, game, check_refutation):
        if (question.fault, game.size, game.types) not in passed:
            settle(question, game, check_refutation)
            passed.add((question.fault, game.size, game.types))

    monkeypatch.setattr(Question, "settle", once)


@cache
def true_value(position, draw_after=50):
    board = aether.Board.from_text(position, draw_after=draw_after)
    return aether.analyse(board, nodes=10_000_000).value


def replaced(lines, at, *new):
    return [*lines[:at], *new, *lines[at + 1 :]]


def mutate_grid(rng, grid):
    parts = re.split("([,/])", grid)
    types = sorted(set(grid) - set(",/."))
    at = 2 * rng.randrange(len(parts) // 2 + 1)
    parts[at] = "".join(sorted(set(parts[at].strip(".")) ^ {rng.choice(types)})) or "."
    return "".join(parts)


def mutate_line(rng, line):
    words = line.split()
    at = rng.randrange(1, len(words))
    if "/" in words[at]:
        return " ".join(replaced(words, at, mutate_grid(rng, words[at])))
    if words[0] == "hold" and rng.random() < 0.5:
        return " ".join(replaced(words, at))
    place = rng.randrange(len(words[at]))
    symbol = rng.choice("1234" if words[at][place].isdigit() else "abcd")
    return " ".join(replaced(words, at, "".join(replaced(words[at], place, symbol))))


@pytest.mark.parametrize("known", DECIDED, ids=lambda known: known["position"])
def test_proofs_of_wins_and_losses(prove, check, known):
    verdict = check(prove(aether.Board.from_text(known["position"])))
    assert verdict.error is None
    assert (verdict.position, verdict.value) == (known["position"], known["value"])


@pytest.mark.slow
def test_5x5_is_a_draw_and_not_by_a_forged_lemma(prove, check):
    lines = prove(aether.Board(5))
    verdict = check(lines)
    assert (verdict.position, verdict.value) == (aether.Board(5).to_text(), "draw")
    assert verdict.lemmas == ("scarcity 3", "shapes 4 5")
    shapes = lines[4]
    for at, forged, cause in [
        (3, ["lemma scarcity 4"], "is a zugzwang"),
        (4, [shapes.replace("shapes 4 5", "shapes 5 25")], "another shape"),
        (4, [shapes.rpartition(" ")[0]], "every shift"),
        (4, [shapes.replace("a1,", "", 1)], "every shift"),
        (4, [], "has no answer"),
    ]:
        assert cause in check(replaced(lines, at, *forged)).error.message


def test_symmetries_answers_and_the_mirror_are_needed(prove, check):
    lines = prove(aether.Board.from_text(MIDDLE_GAME))
    assert check(lines).lemmas == ("scarcity 1", "mirror", "colours")
    assert any("@" in line for line in lines)
    for at, line in enumerate(lines):
        keyword, *words = line.split()
        if keyword == "symmetry":
            swapped = " ".join([keyword, words[1], words[0], *words[2:]])
            assert "not a symmetry" in check(replaced(lines, at, swapped)).error.message
        for place in range(1, len(words)) if keyword == "hold" else ():
            shorter = " ".join([keyword, *replaced(words, place)])
            assert "has no answer" in check(replaced(lines, at, shorter)).error.message
    assert not check([re.sub(r"@\d+", "", line) for line in lines]).valid


@pytest.mark.parametrize("position", ROOTS)
def test_no_line_can_go_and_no_other_value_passes(prove, check, position):
    lines = prove(aether.Board.from_text(position))
    assert check(lines).value == true_value(position)
    spare = [line for at, line in enumerate(lines) if check(replaced(lines, at)).valid]
    assert [line for line in spare if not line.startswith("lemma")] == []
    unmoved = [line for line in lines if not line.startswith("move")]
    for value in {"win", "loss", "draw"} - {true_value(position)}:
        assert not check(replaced(lines, 2, f"value {value}")).valid
        assert not check(replaced(unmoved, 2, f"value {value}")).valid


@pytest.mark.slow
@pytest.mark.parametrize("position", ROOTS)
def test_no_accepted_mutant_states_anything_false(prove, check, position):
    rng, lines = random.Random(position), prove(aether.Board.from_text(position))
    rejected = 0
    for _ in range(150):
        mutant = list(lines)
        at = rng.randrange(len(lines))
        if rng.random() < 0.3:
            grid = position.split()[0]
            other = mutate_grid(rng, grid)
            mutant = [line.replace(grid, other) for line in lines]
        else:
            mutant[at] = mutate_line(rng, lines[at])
        verdict = check(mutant)
        rejected += not verdict.valid
        if not verdict.valid or mutant == lines:
            continue
        assert verdict.value == true_value(verdict.position, verdict.draw_after)
        for keyword, grid, *_ in map(str.split, set(mutant) - set(lines)):
            if keyword in ("hold", "win"):
                assert (true_value(grid) == "win") == (keyword == "win")
    assert rejected > 75
