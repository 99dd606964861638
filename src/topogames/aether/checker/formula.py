"""A SAT formula whose solutions are the positions that are not hot and have a scarce type."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import combinations

import dratify
from pysat.card import CardEnc
from pysat.solvers import Cadical195

from topogames.aether.checker.rules import Cells, Move, Position, Rules, members
from topogames.core.errors import IllegalError, LimitError

with suppress(ImportError):
    import cdclkit_native

    dratify.register_native(cdclkit_native)

MAX_EFFORT = {"conflicts": 500_000, "propagations": 300_000_000}
CONFLICTS_AT_A_TIME = 5_000


class Formula:
    """Type A has at most ``scarce`` carriers, and each other type at most ``most``.

    Types can be renamed, so what holds for A holds for whichever type is the scarce one.
    """

    def __init__(self, rules: Rules, scarce: int, most: int) -> None:
        self._rules = rules
        self._types = range(rules.types)
        self._numbers: dict[object, int] = {}
        self._clauses: list[list[int]] = []
        self._define_occupied()
        self._define_unsafe()
        self._forbid_hot_pairs()
        for kind in self._types:
            self._limit_carriers(kind, most if kind else min(scarce, most))

    def carries(self, cell: int, kind: int) -> int:
        return self._variable("carries", cell, kind)

    def occupied(self, cell: int) -> int:
        return self._variable("occupied", cell)

    def unsafe(self, move: Move) -> int:
        return self._variable("unsafe", move)

    def occupies(self, cells: Cells) -> list[int]:
        """The literals that all hold when exactly these cells have tokens."""
        return [
            self.occupied(cell) * (1 if cells >> cell & 1 else -1) for cell in self._rules.cells
        ]

    def require(self, clause: Iterable[int]) -> None:
        self._clauses.append(list(clause))

    def example(self, cases: Iterable[list[int]], check_refutation: bool) -> Position | None:
        """A solution in which all the literals of some case hold, or None if there is none."""
        cores: list[set[int]] = []  # Of each case refuted, the literals that were to blame.
        solver = Cadical195(bootstrap_with=self._clauses, with_proof=check_refutation)
        # On the main thread, PySAT takes Ctrl-C for itself and leaves the solver broken.
        with solver, ThreadPoolExecutor(1) as thread:
            for case in map(set, cases):
                if not any(core <= case for core in cores):
                    if _solve(solver, thread, sorted(case)):
                        return self._position(set(solver.get_model()))
                    cores.append(case.intersection(solver.get_core() or ()))
            if check_refutation:
                self._check_refutation(solver.get_proof(), cores)
        return None

    def _check_refutation(self, steps: list[str], cores: list[set[int]]) -> None:
        """Have dratify, which shares nothing with the solver, follow each step by unit propagation.

        It is given this formula and the claim that some core holds, with a variable for each core.
        """
        names = [self._variable("core", number) for number in range(len(cores))]
        formula = dratify.CNF(len(self._numbers))
        meanings = ([-name, each] for name, core in zip(names, cores, strict=True) for each in core)
        for clause in (*self._clauses, *meanings, names):
            formula.add_dimacs(clause)
        proof = "\n".join([*steps, *(f"{-name} 0" for name in names), "0"])
        # An early core may rest on a clause that the solver dropped later.
        if not dratify.check_proof(formula, proof, False, apply_deletions=len(cores) == 1).ok:
            raise IllegalError("the SAT solver's refutation does not check")

    def _position(self, true: set[int]) -> Position:
        return [
            sum(1 << cell for cell in self._rules.cells if self.carries(cell, kind) in true)
            for kind in self._types
        ]

    def _variable(self, *name: object) -> int:
        return self._numbers.setdefault(name, len(self._numbers) + 1)

    def _define_occupied(self) -> None:
        for cell in self._rules.cells:
            self.require([-self.occupied(cell), *(self.carries(cell, k) for k in self._types)])
            for kind in self._types:
                self.require([-self.carries(cell, kind), self.occupied(cell)])

    def _define_unsafe(self) -> None:
        """Unsafe: source, target and another neighbour of the target hold every type."""
        for target in self._rules.cells:
            ways: dict[int, list[int]] = {s: [] for s in members(self._rules.neighbours[target])}
            for pair in combinations(ways, 2):
                complete = self._variable("complete", target, pair)
                for kind in self._types:
                    self.require([-complete, *(self.carries(c, kind) for c in (target, *pair))])
                for source in pair:
                    ways[source].append(complete)
            for source, completions in ways.items():
                self.require([-self.unsafe((source, target)), *completions])

    def _forbid_hot_pairs(self) -> None:
        """Any two neighbouring cells both lack some type."""
        for pair in self._rules.moves:
            if pair[0] < pair[1]:
                lacks = [self._variable("lacks", pair, kind) for kind in self._types]
                self.require(lacks)
                for kind in self._types:
                    for cell in pair:
                        self.require([-lacks[kind], -self.carries(cell, kind)])

    def _limit_carriers(self, kind: int, most: int) -> None:
        carriers = [self.carries(cell, kind) for cell in self._rules.cells]
        if most < len(carriers):
            limit = CardEnc.atmost(carriers, most, top_id=len(self._numbers))
            self._clauses += limit.clauses
            while len(self._numbers) < limit.nv:
                self._variable("counter", len(self._numbers))


def _solve(solver: Cadical195, thread: ThreadPoolExecutor, assumptions: list[int]) -> bool:
    while True:
        for unit, most in MAX_EFFORT.items():
            if solver.accum_stats()[unit] > most:
                raise LimitError(f"the lemma is too hard to recheck within {most:,} {unit}")
        solver.conf_budget(CONFLICTS_AT_A_TIME)
        if (found := thread.submit(solver.solve_limited, assumptions).result()) is not None:
            return bool(found)
