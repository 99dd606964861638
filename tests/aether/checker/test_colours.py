"""The colours lemma, against a search that knows no lemma, the kernel, and plans that are false."""

import random
from dataclasses import replace
from functools import cache

import pytest

from topogames import aether
from topogames.aether.checker.colours import Colours
from topogames.aether.checker.rules import Rules, members, occupied
from topogames.aether.engine.kernel.colours import colour_defence
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher
from topogames.core.errors import IllegalError

SIX = Rules(6, 6)
AWAY = sum(1 << cell for cell in SIX.cells if sum(divmod(cell, 6)) % 2 == 0)
PLANS = Colours(SIX).plans(AWAY, 0)


def positions(rules, tokens, count):
    """Some that are not hot, with most of their tokens on one colour."""
    rng = random.Random(rules.size * tokens)
    while count:
        home = rng.randrange(2)
        weights = [9 if sum(divmod(cell, rules.size)) % 2 == home else 1 for cell in rules.cells]
        cells = set(rng.choices(rules.cells, weights, k=tokens))
        position = tuple(
            sum(1 << cell for cell in cells if rng.random() < 0.45) for _ in range(rules.types)
        )
        if all(position) and not rules.is_hot(position):
            count -= 1
            yield position


def exact_values(rules):
    def after(position, moves):
        return filter(None, (rules.after_safe(position, move) for move in moves))

    @cache
    def is_won(position):
        merges = rules.moves_within(occupied(position))
        return any(is_lost(tuple(each)) for each in after(position, merges))

    def is_lost(position):
        moves = rules.moves_from(occupied(position))
        return all(is_won(tuple(each)) for each in after(position, moves))

    return lambda position: "win" if is_won(position) else "loss" if is_lost(position) else "draw"


@pytest.mark.parametrize(("size", "types", "tokens"), [(4, 4, 7), (4, 3, 6), (6, 4, 7), (6, 5, 6)])
def test_it_calls_only_drawn_positions_level(size, types, tokens):
    rules = Rules(size, types)
    lemma, value = Colours(rules), exact_values(rules)
    seen = {(lemma.is_level(each), value(each)) for each in positions(rules, tokens, 600)}
    assert {found for is_level, found in seen if is_level} == {"draw"}
    assert seen & {(False, "win"), (False, "loss")}


@pytest.mark.slow
@pytest.mark.parametrize(("size", "tokens"), [(4, 8), (6, 9), (6, 20), (8, None), (12, None)])
def test_the_kernel_agrees_and_its_move_is_safe(size, tokens):
    rules = Rules(size, 6)
    lemma, searcher = Colours(rules), Searcher(aether.Board(size, 6), Limits())
    seen = set()
    for position in positions(rules, tokens, 200) if tokens else thinned_starts(rules):
        searcher.set_cells(
            [sum((c >> cell & 1) << k for k, c in enumerate(position)) for cell in rules.cells]
        )
        move = colour_defence(searcher.state)
        assert bool(move) == lemma.is_level(position)
        assert not move or occupied(position) >> (move >> 8) & 1
        assert not move or rules.after_safe(position, divmod(move, 256))
        seen.add(bool(move))
    assert seen == {True, False}


def thinned_starts(rules):
    """The positions of a game of random safe merges."""
    rng, position = random.Random(rules.size), rules.start()
    for _ in range(40):
        yield position
        merge = rng.choice(list(rules.moves_within(occupied(position))))
        position = rules.after_safe(position, merge) or position


@pytest.mark.parametrize("size", range(3, 10))
def test_it_needs_an_even_size(size):
    rules = Rules(size, size)
    if size % 2:
        with pytest.raises(IllegalError, match="does not hold"):
            Colours(rules).questions(rules)
    else:
        assert Colours(rules).questions(rules) == ()


@pytest.mark.parametrize("plan", sorted(PLANS, key=lambda plan: plan.stages)[::4])
def test_a_plan_that_asks_for_less_is_unsound(plan):
    assert plan.is_sound(SIX)
    for group in set(plan.groups):
        others = tuple(each for each in plan.groups if each != group)
        if all(group & ~each for each in others):
            assert not replace(plan, groups=others).is_sound(SIX)
    *early, (last, goal) = plan.stages
    assert not replace(plan, stages=(*early, (last, goal + 1))).is_sound(SIX)
    assert not replace(plan, away=AWAY & ~(1 << max(members(AWAY)))).is_sound(SIX)
    if early:
        assert not replace(plan, stages=plan.stages[1:]).is_sound(SIX)
        assert not replace(plan, stages=plan.stages[::-1]).is_sound(SIX)


@pytest.mark.slow
@pytest.mark.parametrize("size", [6, 8, 10, 12])
def test_it_alone_proves_the_even_starts_from_6x6_up(size, prove, check):
    verdict = check(prove(aether.Board(size)))
    assert (verdict.value, verdict.standard_start, verdict.lemmas) == ("draw", True, ("colours",))


def test_it_does_not_prove_4x4(check):
    root = [f"position {aether.Board(4).to_text()}", "draw_after 50", "value draw"]
    assert "needs a move line" in check([*root, "lemma colours"]).error.message


@pytest.mark.slow
def test_a_proof_may_lead_to_it(prove, check):
    board = aether.Board(6)
    for move in ("a1xb3", "b1xa3"):
        board.push(move)
    lines = prove(board)
    assert check(lines).claims
    assert not check([line for line in lines if line != "lemma colours"]).valid
