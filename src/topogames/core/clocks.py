"""How a bot spends its clock."""

RESERVE = 0.05
"""Seconds that it never plans to use."""


def thinking_time(left: float, increment: float) -> float:
    """The seconds for one move."""
    spare = left - RESERVE
    return max(min(spare / 20 + increment * 0.7, spare / 2), 0.001)
