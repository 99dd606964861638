"""Keeping an imported record's tags, comments and variations with a game that may play on."""

from dataclasses import replace
from itertools import takewhile

from topogames.aether.board import Board
from topogames.aether.records import Line, Node, Record, read_records
from topogames.aether.records.limits import MAX_DEPTH
from topogames.aether.view import seat_of
from topogames.core.errors import InputError
from topogames.core.game import Event, Json


def events_for(record: Record) -> list[Event]:
    """The log of a recorded game: the record itself, its moves, and how it ended."""
    board = record.start()
    events = [Event("annotate", 0, {"record": record.to_text()})]
    for move in record.moves:
        events.append(Event("move", seat_of(board.turn), {"move": str(board.push(move))}))
    loser = {"1-0": 1, "0-1": 0}.get(record.result)
    if loser is not None and not board.is_game_over():
        on_time = record.tags.get("Termination", "").lower().startswith("time")
        events.append(Event("timeout" if on_time else "resign", loser))
    return events


def read_source(text: object, start: Board) -> Record:
    records = read_records(text) if isinstance(text, str) else []
    if len(records) != 1 or records[0].error or records[0].start() != start:
        raise InputError("record must be the text of one game from this game's start")
    return records[0]


def notes(source: Record, board: Board) -> list[Json]:
    """The comment and the mark of each move, for as long as the game follows the record."""
    return [
        {key: text for key, text in (("comment", node.comment), ("mark", node.mark)) if text}
        for node in _followed(source, board)
    ]


def annotated(played: Record, source: Record, board: Board) -> Record:
    """``played`` with the source's notes. Where the two part, the source becomes a variation."""
    if played.moves == source.moves and played.result in ("*", source.result):
        return source
    kept = _followed(source, board)
    new, left = played.main_line.nodes[len(kept) :], source.main_line.nodes[len(kept) :]
    if new and left:
        lines = [Line([replace(left[0], variations=[]), *left[1:]]), *left[0].variations]
        new[0] = replace(new[0], variations=[line for line in lines if _depth(line) <= MAX_DEPTH])
    tags = {name: value for name, value in source.tags.items() if name != "Termination"}
    tags |= {name: played.tags[name] for name in ("Result", "Termination") if name in played.tags}
    return Record(tags, Line(kept + new, source.main_line.comment))


def _followed(source: Record, board: Board) -> list[Node]:
    pairs = zip(source.main_line.nodes, board.move_stack, strict=False)
    return [node for node, _ in takewhile(lambda pair: pair[0].move == pair[1], pairs)]


def _depth(line: Line) -> int:
    return 1 + max((_depth(inner) for node in line.nodes for inner in node.variations), default=0)
