"""The ``topogames aether`` commands."""

import typer

from topogames.cli.aether import (
    balance,
    check,
    coach,
    dataset,
    engine,
    lessons,
    play,
    puzzles,
    review,
    solve,
    verify,
)

app = typer.Typer(help="Play and study Aether.", no_args_is_help=True)
app.command()(play.play)
app.command()(check.check)
app.command()(engine.analyse)
app.command()(engine.perft)
app.command()(balance.balance)
app.command()(dataset.dataset)
app.command()(solve.solve)
app.command()(verify.verify)
app.command()(coach.coach)
app.command()(review.review)
app.command()(puzzles.puzzles)
app.command()(lessons.lessons)
