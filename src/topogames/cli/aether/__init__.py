"""The ``topogames aether`` commands."""

import typer

from topogames.cli.aether import (
    balance,
    coach,
    dataset,
    engine,
    lessons,
    play,
    proofs,
    records,
    review,
)

app = typer.Typer(help="Play and study Aether.", no_args_is_help=True)
app.command()(play.play)
app.command()(records.check)
app.command()(engine.analyse)
app.command()(engine.engine)
app.command()(engine.perft)
app.command()(balance.balance)
app.command()(dataset.dataset)
app.command()(proofs.solve)
app.command()(proofs.verify)
app.command()(proofs.book)
app.command()(coach.coach)
app.command()(review.review)
app.command()(coach.puzzles)
app.command()(lessons.lessons)
