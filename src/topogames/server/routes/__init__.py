"""The routes under ``/api``. A game adds one router, for what only it has."""

from topogames.server.routes import aether, coach, games, seats, stars, topogo

ROUTERS = (games.router, seats.router, aether.router, coach.router, topogo.router, stars.router)
