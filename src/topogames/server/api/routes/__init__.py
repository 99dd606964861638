"""The routes under ``/api``. A game adds one router, for what only it has."""

from topogames.server.api.routes import (
    accounts,
    actions,
    aether,
    coach,
    games,
    lobby,
    seats,
    sockets,
    stars,
    topogo,
    topogo_coach,
    tournaments,
)

_MODULES = (
    *(games, seats, actions, sockets, aether, coach, topogo, topogo_coach, stars),
    *(accounts, lobby, tournaments),
)
PREFIX = "/api"
ROUTERS = [module.router for module in _MODULES]
