"""``master`` against OpenSpiel's MCTS, which has ten times as long to think: a few minutes."""

from collections import Counter
from time import process_time

from benchmarks.measure import report
from topogames import aether
from topogames.envs.openspiel import mcts

TIME = 0.005
ODDS = 10
MARGIN = 0.5
REPAID = 0.1
GAMES = 100
SIZES = (4, 5)


def allowance(cpu: dict[str, float]) -> float:
    """Seconds for MCTS's next move. What a busy machine or its solver cut short is paid back."""
    owed = (ODDS + MARGIN) * cpu["master"] - cpu["mcts"]
    return ODDS * TIME + max(owed, 0) * REPAID


def play(size: int, seed: int, tally: Counter[str], cpu: dict[str, float]) -> aether.Board:
    """One game, added to the totals. ``master`` moves first when the seed is even."""
    master, board = aether.bot("master", seed, TIME), aether.Board(size)
    names = ["mcts", "master"] if seed % 2 else ["master", "mcts"]
    while (outcome := board.outcome()) is None:
        name, started = names[board.turn - 1], process_time()
        if name == "master":
            move = master.choose(board)
        else:
            rival = mcts(board.ply * GAMES + seed, time=allowance(cpu))
            move = rival.choose(board)
            tally["simulations"] += rival.simulations
        cpu[name] += process_time() - started
        tally[f"{name} moves"] += 1
        board.push(move)
    tally[names[outcome.winner - 1] if outcome.winner else "draws"] += 1
    return board


def main() -> None:
    aether.warm_up()
    for size in SIZES:
        tally: Counter[str] = Counter()
        cpu = {"master": 0.0, "mcts": 0.0}
        for seed in range(GAMES):
            losses = tally["mcts"]
            board = play(size, seed, tally, cpu)
            if tally["mcts"] > losses:
                report(f"lost with seed {seed}", " ".join(map(str, board.move_stack)))
        score = f"+{tally['master']} ={tally['draws']} -{tally['mcts']}"
        report(f"master v MCTS, {size}×{size}", score, "no loss", not tally["mcts"])
        ours, theirs = (1000 * cpu[name] / tally[f"{name} moves"] for name in cpu)
        odds = cpu["mcts"] / cpu["master"]
        report("CPU a move", f"{ours:.1f} ms v {theirs:.1f} ms")
        report("MCTS's CPU in all", f"{odds:.1f} times master's", f"{ODDS} times", odds >= ODDS)
        report("simulations a move", f"{tally['simulations'] / tally['mcts moves']:.0f}")


if __name__ == "__main__":
    main()
