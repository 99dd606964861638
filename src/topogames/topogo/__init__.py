"""TopoGo, by Adam Getchell for Orion's Arm: stretch wormhole Pairs to reach Resource."""

from topogames.topogo.board import Board
from topogames.topogo.bots import BOTS, Bot, Decision, bot
from topogames.topogo.events import Cycle, Ending, Event, Kind, Outcome, PairId
from topogames.topogo.orders import Agree, Build, Cancel, Move, Order, Resign, Send, Stop, Weigh
from topogames.topogo.playing import play
from topogames.topogo.records import Record, load_record, read_record
from topogames.topogo.reports import Forecast, Pair, Preview, Status
from topogames.topogo.ruleset import Ruleset
from topogames.topogo.rulesets import RULESETS, load_ruleset

__all__ = [
    "BOTS",
    "RULESETS",
    "Agree",
    "Board",
    "Bot",
    "Build",
    "Cancel",
    "Cycle",
    "Decision",
    "Ending",
    "Event",
    "Forecast",
    "Kind",
    "Move",
    "Order",
    "Outcome",
    "Pair",
    "PairId",
    "Preview",
    "Record",
    "Resign",
    "Ruleset",
    "Send",
    "Status",
    "Stop",
    "Weigh",
    "bot",
    "load_record",
    "load_ruleset",
    "play",
    "read_record",
]
