"""``topogames serve``, which is also what ``topogames`` alone does."""

import threading
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_PORT = 8677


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
    db: Annotated[
        Path | None,
        typer.Option(help="The file that games are stored in.", show_default="in your data folder"),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")] = False,
) -> None:
    """Serve the browser app and its HTTP API."""
    from topogames.server.run import run

    def announce(url: str) -> None:
        print(f"Serving at {url} (Ctrl-C to stop)", flush=True)
        if not no_browser:
            threading.Thread(target=_open_browser, args=[url], daemon=True).start()

    run(host, [DEFAULT_PORT, 0] if port is None else [port], db, announce)


def _open_browser(url: str) -> None:
    """This can block for as long as the browser runs."""
    import webbrowser

    webbrowser.open(url)
