"""Aether, a game by sciganec: shared tokens jump like knights on a torus and merge."""

from topogames.aether.board import Board
from topogames.aether.rules import FORMATS
from topogames.aether.values import Ending, Move, Outcome, Player

__all__ = ["FORMATS", "Board", "Ending", "Move", "Outcome", "Player"]
