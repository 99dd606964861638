"""The ``topogames topogo`` commands. Each imports the game itself, to keep ``--help`` instant."""

import typer

from topogames.cli.topogo import balance, coach, cycles, games, rules, stars

app = typer.Typer(help="Play and study TopoGo.", no_args_is_help=True)
app.command(cls=games.PlayCommand)(games.play)
app.command()(games.replay)
app.command()(coach.review)
app.command()(coach.puzzles)
app.command()(rules.rules)
app.command()(balance.balance)
app.command()(cycles.cycles)
app.command()(stars.stars)
