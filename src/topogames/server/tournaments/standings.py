"""A tournament's table, with its tie-breaks."""

from collections.abc import Sequence
from typing import NamedTuple

from topogames.server.tournaments.pairing import POINTS, Pairing, points_of


class Line(NamedTuple):
    place: int
    """Players who are level on everything share a place."""
    player: str
    points: float
    buchholz: float
    """The sum of the opponents' points."""
    sonneborn_berger: float
    """The sum over all games of the points taken, times the opponent's points."""


def standings(players: Sequence[str], history: Sequence[Pairing], is_swiss: bool) -> list[Line]:
    """Buchholz breaks ties first in a Swiss, where a bye counts as an opponent with the player's
    own points. In a round robin, Sonneborn-Berger comes first.
    """
    points = dict.fromkeys(players, 0.0) | points_of(history)
    buchholz, berger = dict.fromkeys(players, 0.0), dict.fromkeys(players, 0.0)
    for pairing in history:
        if pairing.result and (pairing.second or is_swiss):
            rivals = reversed(pairing.players)
            sides = zip(pairing.players, rivals, POINTS[pairing.result], strict=False)
            for player, rival, taken in sides:
                buchholz[player] += points[rival] * (pairing.leg == 1)
                berger[player] += points[rival] * taken
    ties = (buchholz, berger) if is_swiss else (berger, buchholz)
    merit = {player: [-figure[player] for figure in (points, *ties)] for player in players}
    order = sorted(merit.values())
    return [
        Line(order.index(merit[each]) + 1, each, points[each], buchholz[each], berger[each])
        for each in sorted(players, key=merit.__getitem__)
    ]
