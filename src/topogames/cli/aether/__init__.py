"""The ``topogames aether`` commands."""

import typer

from topogames.cli.aether import balance, check, engine, play, solve, verify

app = typer.Typer(help="Play and study Aether.", no_args_is_help=True)
app.command()(play.play)
app.command()(check.check)
app.command()(engine.analyse)
app.command()(engine.perft)
app.command()(balance.balance)
app.command()(solve.solve)
app.command()(verify.verify)
