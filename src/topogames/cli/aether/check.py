"""``topogames aether check``."""

from topogames.aether import Record
from topogames.cli.aether import games
from topogames.cli.output import AsJson, print_json
from topogames.core.errors import InputError
from topogames.core.game import Json


def check(
    file: games.File, size: games.Size = None, types: games.Types = None, as_json: AsJson = False
) -> None:
    """Replay every game in a file, and say what is wrong with it and where."""
    records = games.read_games(file, size, types, as_json)
    if as_json:
        print_json({"games": [_report(record) for record in records], "error": None})
    else:
        for number, record in enumerate(records, 1):
            _show(number, record)
    games.refuse_unread(file, records)


def _position(record: Record) -> str | None:
    try:
        return record.end().to_text()
    except InputError:
        return None


def _report(record: Record) -> Json:
    return {
        "plies": len(record.moves),
        "result": record.result,
        "position": _position(record),
        "warnings": [warning._asdict() for warning in record.warnings],
        "error": record.error and games.problem(record.error),
        "tags": record.tags,
    }


def _show(number: int, record: Record) -> None:
    lines = [games.heading(number, record)]
    lines += [f"  {position}"] if (position := _position(record)) else []
    lines += [f"  warning: {warning}" for warning in record.warnings]
    lines += [f"  error: {record.error}"] if record.error else []
    games.show(lines)
