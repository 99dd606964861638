"""The rules, one mechanic a module. A level is a list of them, in the order in which they run."""

from topogames.topogo.mechanics.base import Mechanic
from topogames.topogo.mechanics.building import Building
from topogames.topogo.mechanics.collapses import Collapses
from topogames.topogo.mechanics.endings import Endings
from topogames.topogo.mechanics.income import Income, Occupation
from topogames.topogo.mechanics.movement import Movement
from topogames.topogo.mechanics.standing import StandingOrders
from topogames.topogo.mechanics.weight import Weight

__all__ = ["LEVELS", "Mechanic"]


def _level_1() -> list[Mechanic]:
    building, movement = Building(), Movement()
    weight = Weight(movement)
    standing = StandingOrders(building, movement, weight)
    return [Income(), building, movement, weight, Collapses(), standing, Occupation(), Endings()]


LEVELS = {1: _level_1()}
