"""``topogames aether check``."""

import sys
from typing import Annotated

import typer

from topogames.aether import Record, load_records, read_records
from topogames.aether.records.limits import MAX_BYTES
from topogames.cli.output import AsJson, complain, print_json
from topogames.core.errors import InputError, UnreadableError, quoted
from topogames.core.game import Json
from topogames.core.text import read_stream


def check(
    file: Annotated[str, typer.Argument(help="A file of games, or - for standard input.")],
    size: Annotated[int | None, typer.Option(help="The size of games with no Size tag.")] = None,
    types: Annotated[int | None, typer.Option(help="The types of games with no Types tag.")] = None,
    as_json: AsJson = False,
) -> None:
    """Replay every game in a file, and say what is wrong with it and where."""
    name = "standard input" if file == "-" else file
    try:
        records = _read(file, size, types)
    except (InputError, OSError) as refusal:
        error = refusal if isinstance(refusal, InputError) else InputError(str(refusal.strerror))
        if as_json:
            print_json({"games": [], "error": _problem(error)})
        complain(f"{name}: {error}")
        raise typer.Exit(1) from None

    if as_json:
        print_json({"games": [_report(record) for record in records], "error": None})
    else:
        for number, record in enumerate(records, 1):
            _show(number, record)
    if failed := sum(record.error is not None for record in records):
        games = "game" if len(records) == 1 else "games"
        complain(f"{name}: {failed} of {len(records)} {games} could not be read to the end")
        raise typer.Exit(1)


def _read(file: str, size: int | None, types: int | None) -> list[Record]:
    if file == "-":
        records = read_records(read_stream(sys.stdin.buffer, MAX_BYTES), size=size, types=types)
    else:
        records = load_records(file, size=size, types=types)
    if not records:
        raise UnreadableError('no game found; one has tags like [Size "7"] or moves like 1. a1xb3')
    return records


def _problem(error: InputError) -> Json:
    return {"line": error.line, "message": error.message}


def _report(record: Record) -> Json:
    try:
        position = record.end().to_text()
    except InputError:
        position = None
    return {
        "plies": len(record.moves),
        "result": record.result,
        "position": position,
        "warnings": [warning._asdict() for warning in record.warnings],
        "error": record.error and _problem(record.error),
        "tags": record.tags,
    }


def _show(number: int, record: Record) -> None:
    report = _report(record)
    title = f"Game {number}"
    if record.tags.keys() & {"White", "Black"}:
        names = (quoted(record.tags.get(side, "?"))[1:-1] for side in ("White", "Black"))
        title += f", {' - '.join(names)}"
    plies = f"{report['plies']} {'ply' if report['plies'] == 1 else 'plies'}"
    state = "then an error" if record.error else report["result"].replace("*", "unfinished")
    lines = [f"{title}: {plies}, {state}"]
    lines += [f"  {report['position']}"] if report["position"] else []
    lines += [f"  warning: {warning}" for warning in record.warnings]
    lines += [f"  error: {record.error}"] if record.error else []
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "backslashreplace").decode(encoding))
