"""The kernel against the plain `Board`, and how promptly the engine answers."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial

import numba
import numpy as np

from benchmarks.baselines.plain_search import PlainSearch
from benchmarks.measure import best_of, report, timed
from topogames import aether
from topogames.aether.engine.kernel.layout import State
from topogames.aether.engine.kernel.position import make, unmake
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher

DEPTH = 9
POSITIONS = [
    ".,AB,.,D,./BCE,AC,D,E,./CD,BCDE,.,A,./.,ABE,.,.,./.,AE,BD,C,. 5 1 0",
    "AB,.,ABC,.,E/.,.,.,E,./C,D,DE,AC,BDE/.,.,AE,.,./.,AC,.,BCD,BD 5 1 0",
    "A,B,C,D,E,./.,BCD,AD,E,F,ADF/.,.,AEF,.,.,./.,.,.,.,.,./BCDEF,.,ACF,BE,ABCF,D/.,.,.,C,.,BE"
    " 6 1 0",
    "ABD,BE,C,AD,E,./.,.,BDEF,CEF,CF,./CD,.,ADE,.,AB,B/.,.,CF,A,B,./.,F,.,.,.,./ACF,.,.,.,DE,."
    " 6 1 0",
    ".,.,BC,.,.,F,G/.,CG,D,ADE,DEF,G,ABE/.,.,.,.,.,A,./.,AEF,BF,.,ABCD,.,CF/BE,.,G,.,.,.,."
    "/.,CG,A,BCFG,ABCDG,D,E/.,.,.,.,D,E,F 7 1 0",
    "AB,B,C,D,E,.,./.,.,D,E,F,DG,./C,D,.,.,G,A,./.,AE,F,.,AD,B,./.,.,FG,.,.,CDG,."
    "/.,.,.,.,CG,ADE,CEF/BEFG,.,BC,.,.,ABEF,ABCFG 7 1 0",
]


def loaded(board: aether.Board) -> Searcher:
    return Searcher(board, Limits(nodes=1 << 24))


@numba.njit
def replay_in_kernel(s: State, moves: np.ndarray, undos: np.ndarray, rounds: int) -> None:
    for _ in range(rounds):
        for index in range(len(moves)):
            undos[index] = make(s, moves[index])
        for index in range(len(moves) - 1, -1, -1):
            unmake(s, moves[index], undos[index])


def make_and_unmake() -> None:
    """Play a whole 7×7 game forward and take it back, over and over."""
    game, bot = aether.Board(7), aether.bot("careful", seed=1)
    while not game.is_game_over():
        game.push(bot.choose(game))
    moves, board = game.move_stack, game.root()
    searcher = loaded(board)
    codes = searcher.encode(moves)

    def replay_on_board(rounds: int) -> None:
        for _ in range(rounds):
            for move in moves:
                board.push(move)
            for _ in moves:
                board.pop()

    plain = best_of(5, lambda: replay_on_board(200)) / 200 / len(moves)
    run = partial(replay_in_kernel, searcher.state, codes, codes.copy(), 20_000)
    kernel = best_of(5, run) / 20_000 / len(moves)
    figure = f"{plain / kernel:.0f}x ({kernel * 1e9:.1f} ns against {plain * 1e9:.0f} ns)"
    report("make and unmake", figure, "50x", plain / kernel >= 50)


def search_to_depth() -> None:
    """Look for a win by iterative deepening, with an empty table."""
    kernel_time = plain_time = 0.0
    kernel_nodes = plain_nodes = 0

    def deepen(prove: Callable[[int], int]) -> list[int]:
        return [prove(plies) for plies in range(3, DEPTH + 1, 2)]

    for text in POSITIONS:
        board = aether.Board.from_text(text)
        searcher, plain = loaded(board), PlainSearch(board)
        searcher.forget()  # Otherwise the time is mostly the system's, mapping the table's pages.
        seconds, verdicts = timed(partial(searcher.run, partial(deepen, searcher.prove)))
        kernel_time, kernel_nodes = kernel_time + seconds, kernel_nodes + searcher.nodes
        seconds, expected = timed(partial(deepen, plain.prove))
        plain_time, plain_nodes = plain_time + seconds, plain_nodes + plain.nodes
        assert verdicts == expected, text
    ratio = plain_time / kernel_time
    figure = f"{ratio:.0f}x ({kernel_time:.3f} s against {plain_time:.1f} s)"
    report(f"search to {DEPTH} plies", figure, "50x", ratio >= 50)
    report("  nodes", f"{kernel_nodes:,} against {plain_nodes:,}")
    report("  nodes a second", f"{kernel_nodes / kernel_time:,.0f}")


def time_limit() -> None:
    overruns = []
    aether.warm_up()
    for size in range(3, 13):
        board, rng = aether.Board(size), random.Random(size)
        while board.ply < 6 and (safe := board.safe_moves()) and not board.is_hot():
            for limit in (0.001, 0.03):
                master = aether.bot("master", time=limit)
                searches = (
                    partial(each, board, limit) for each in (aether.analyse, aether.mark_moves)
                )
                works: list[Callable[[], object]] = [*searches, partial(master.choose, board)]
                overruns += [timed(work)[0] - limit for work in works]
            board.push(master.choose(board) if board.ply % 2 else rng.choice(safe))
    worst = max(overruns)
    report("worst overrun of a time limit", f"{worst * 1e3:.1f} ms", "20 ms", worst <= 0.02)


def command() -> None:
    line = [sys.executable, "-m", "topogames", "aether", "analyse", aether.Board(3).to_text()]
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        run = partial(subprocess.run, line, env=environment, check=True, capture_output=True)
        report("first command, which compiles", f"{timed(run)[0]:.1f} s")
        warm = best_of(3, run)
    report("warm command", f"{warm:.2f} s", "2 s", warm <= 2)


def main() -> None:
    make_and_unmake()
    search_to_depth()
    time_limit()
    command()
