"""What a strong bot would do in a player's place."""

from topogames.topogo.bots.builtin import eager_bot
from topogames.topogo.coach.goals import Plan
from topogames.topogo.engine.board import Board


def hint(board: Board, side: int, seed: int = 0) -> Plan:
    """The orders to give now, which may be none.

    Without stores they are `expert`'s, since `master`'s search takes long to compile.
    """
    name = "master" if board.ruleset.features.stores else "expert"
    return eager_bot(name, seed).choose(board.copy(), side).orders
