"""Aether, a game by sciganec: shared tokens jump like knights on a torus and merge."""

from topogames.aether.board import Board
from topogames.aether.bots import BOTS, Bot, bot
from topogames.aether.checker import Verdict, verify
from topogames.aether.engine.analysis import Analysis, Value, analyse, warm_up
from topogames.aether.engine.perft import perft
from topogames.aether.records import Record, load_records, read_records
from topogames.aether.rules import FORMATS
from topogames.aether.solver import canonical_key, solve
from topogames.aether.starts import sharp_start
from topogames.aether.values import Ending, Move, Outcome, Player

__all__ = [
    "BOTS",
    "FORMATS",
    "Analysis",
    "Board",
    "Bot",
    "Ending",
    "Move",
    "Outcome",
    "Player",
    "Record",
    "Value",
    "Verdict",
    "analyse",
    "bot",
    "canonical_key",
    "load_records",
    "perft",
    "read_records",
    "sharp_start",
    "solve",
    "verify",
    "warm_up",
]
