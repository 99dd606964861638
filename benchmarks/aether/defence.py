"""Whether `master` ever loses a drawn start.

`python -m benchmarks.aether.defence 100` plays 100 games of each format instead of 1,000.
"""

import random
import sys
from collections import Counter
from functools import partial

from benchmarks.measure import report
from topogames import aether
from topogames.aether.engine.lemmas import known_scarcity
from topogames.arena.executors import local_pool
from topogames.core.machine import cores

GAMES = 1000
BUDGETS = ({"nodes": 1}, {"nodes": 20_000}, {"time": 0.005})
RIVAL_NODES = {"deep search": 500_000, "trapper": 100_000}
DRAW_AFTER = 10


def rival_move(name: str, board: aether.Board, rng: random.Random) -> aether.Move:
    """Neither knows how the game began, so neither plays for a proved draw."""
    alone, nodes = aether.Board.from_text(board.to_text(), draw_after=None), RIVAL_NODES[name]
    if name == "trapper":
        return aether.bot("master", rng.getrandbits(32), nodes=nodes).choose(alone)
    found = aether.analyse(alone, nodes=nodes)
    merges = [move for move in board.safe_moves() if move.merge]
    assert found.best
    return (
        found.best
        if found.value == "win" or not merges
        else min(merges, key=partial(_waste, board, rng))
    )


def _waste(board: aether.Board, rng: random.Random, move: aether.Move) -> float:
    """A merge that leaves every type its carriers keeps the game alive."""
    moved, met = (set(board.token_at(cell) or "") for cell in (move.source, move.target))
    return len(moved & met) + rng.random()


def play(size: int, game: int) -> str:
    """It stops once a type is too scarce for any zugzwang."""
    rng, board = random.Random(game), aether.Board(size, draw_after=DRAW_AFTER)
    master = aether.bot("master", game, **BUDGETS[game % 3])
    seat, rival = game % 2, list(RIVAL_NODES)[game // 2 % 2]
    while not board.is_game_over():
        carriers = min(sum(token >> kind & 1 for token in board.cells) for kind in range(size))
        if carriers <= known_scarcity(size, size) and not board.is_hot():
            return "drawn"
        board.push(master.choose(board) if board.ply % 2 == seat else rival_move(rival, board, rng))
    outcome = board.outcome()
    assert outcome
    return "drawn" if outcome.winner is None else "won" if outcome.winner == seat + 1 else "lost"


def main(games: int = GAMES) -> None:
    aether.warm_up()
    with local_pool(cores()) as pool:
        for size in range(3, 8):
            results = Counter((pool.map if pool else map)(partial(play, size), range(games)))
            figure = f"+{results['won']} ={results['drawn']} -{results['lost']}"
            report(f"{size}×{size}", figure, "no loss", not results["lost"])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
