"""``topogames serve``, which is also what ``topogames`` alone does."""

import threading
from typing import Annotated

import typer

DEFAULT_PORT = 8677

Db = Annotated[
    str | None,
    typer.Option(
        metavar="FILE_OR_URL",
        help="Where games are stored: an SQLite file, or a PostgreSQL URL.",
        show_default="a file in your data folder",
    ),
]


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help="The port; 0 takes any that is free.",
            show_default=f"{DEFAULT_PORT}, or a free one",
        ),
    ] = None,
    db: Db = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where a proxy or a tunnel offers this server."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another host name to answer to. May be repeated."),
    ] = None,
    max_games: Annotated[
        int, typer.Option(min=1, help="The most unfinished games that changed within a day.")
    ] = 10_000,
    max_rate: Annotated[
        int, typer.Option(min=1, help="The most requests a second from another machine.")
    ] = 200,
    workers: Annotated[
        int, typer.Option(min=1, max=64, help="How many processes serve. Several need PostgreSQL.")
    ] = 1,
) -> None:
    """Serve the browser app and its HTTP API."""
    from topogames.server.limits import Limits
    from topogames.server.run import run

    def announce(url: str, shared: str | None) -> None:
        print(f"Serving at {url} (Ctrl-C to stop)", flush=True)
        if shared:
            print(f"Others can play at {shared}/", flush=True)
        if not no_browser:
            threading.Thread(target=_open_browser, args=[url], daemon=True).start()

    ports = [DEFAULT_PORT, 0] if port is None else [port]
    limits = Limits(open_games=max_games, request_rate=max_rate)
    run(host, ports, db, announce, public_url, allow_host or (), limits, workers)


def _open_browser(url: str) -> None:
    """This can block for as long as the browser runs."""
    import webbrowser

    webbrowser.open(url)
