"""Aether, a game by sciganec: shared tokens jump like knights on a torus and merge."""

from topogames.aether.bots import BOTS, Bot, bot
from topogames.aether.checker import Verdict, verify
from topogames.aether.coach.insight import Insight, insight
from topogames.aether.coach.lessons import lessons
from topogames.aether.coach.marks import Marks, mark_moves
from topogames.aether.coach.openings import OpeningTable, opening_table
from topogames.aether.coach.puzzle_maker import make_puzzles
from topogames.aether.coach.puzzles import Puzzle, load_puzzles
from topogames.aether.coach.review import Review, review
from topogames.aether.dataset import SolvedPosition, solved_positions
from topogames.aether.engine.analysis import Analysis, Value, analyse, warm_up
from topogames.aether.engine.canonical import canonical_key
from topogames.aether.engine.perft import perft
from topogames.aether.records import Record, load_records, read_records
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Ending, Move, Outcome, Player
from topogames.aether.rules.variants import FORMATS
from topogames.aether.solver import solve
from topogames.aether.starts import sharp_start

__all__ = [
    "BOTS",
    "FORMATS",
    "Analysis",
    "Board",
    "Bot",
    "Ending",
    "Insight",
    "Marks",
    "Move",
    "OpeningTable",
    "Outcome",
    "Player",
    "Puzzle",
    "Record",
    "Review",
    "SolvedPosition",
    "Value",
    "Verdict",
    "analyse",
    "bot",
    "canonical_key",
    "insight",
    "lessons",
    "load_puzzles",
    "load_records",
    "make_puzzles",
    "mark_moves",
    "opening_table",
    "perft",
    "read_records",
    "review",
    "sharp_start",
    "solve",
    "solved_positions",
    "verify",
    "warm_up",
]
