"""The routes under ``/api``. A game adds one router, for what only it has."""

from topogames.server.api import (
    actions,
    aether,
    coach,
    games,
    seats,
    sockets,
    stars,
    topogo,
    topogo_coach,
)

_MODULES = games, seats, actions, sockets, aether, coach, topogo, topogo_coach, stars
PREFIX = "/api"
ROUTERS = [module.router for module in _MODULES]
