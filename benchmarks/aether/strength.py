"""The bots' matches: a few minutes on two cores."""

from itertools import pairwise

from benchmarks.measure import report
from topogames import arena
from topogames.arena.executors import local_pool
from topogames.core.machine import cores

TIME = 0.03
# The size, the games, the least share that master must win, and the most it may lose.
AGAINST_CAREFUL = [
    (3, 100, 0, 0),
    (4, 200, 0.935, 0),
    (5, 100, 0, 0),
    (6, 100, 0.72, 0),
    (7, 100, 0, 0),
]
LADDER = ["random", "beginner", "casual", "club", "master"]


def main() -> None:
    with local_pool(cores()) as pool:

        def match(first: str, second: str, size: int, games: int) -> tuple[arena.Standing, str]:
            fixtures = arena.schedule(
                "aether", [first, second], games, options={"size": size}, seed=1, time=TIME
            )
            row = next(s for s in arena.standings(arena.run(fixtures, pool)) if s.name == first)
            return row, f"+{row.wins} ={row.draws} -{row.losses}"

        for size, games, share, losses in AGAINST_CAREFUL:
            row, figure = match("master", "careful", size, games)
            target = f"{share:.0%} wins, " * bool(share) + f"at most {losses} lost"
            met = row.wins >= share * games and row.losses <= losses
            report(f"master v careful, {size}×{size}", figure, target, met)
        for weaker, stronger in [*pairwise(LADDER), ("club", "careful")]:
            for size in (5, 7):
                row, figure = match(stronger, weaker, size, 100)
                name = f"{stronger} v {weaker}, {size}×{size}"
                report(name, figure, "more wins than losses", row.wins > row.losses)
