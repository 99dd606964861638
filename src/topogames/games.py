"""The registry of games. Each is imported when it is first asked for."""

from functools import cache
from pkgutil import resolve_name

from topogames.core.errors import unknown_name
from topogames.core.game import Game

GAMES = {
    "aether": "topogames.aether.adapter.game:GAME",
    "topogo": "topogames.topogo.adapter.game:GAME",
}


@cache
def get_game(name: str) -> Game:
    if name not in GAMES:
        raise unknown_name("game", name, GAMES)
    game: Game = resolve_name(GAMES[name])
    return game
