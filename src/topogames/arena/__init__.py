"""Matches between bots, for any game."""

from topogames.arena.matches import Fixture, Played, Standing, play, run, schedule, standings

__all__ = ["Fixture", "Played", "Standing", "play", "run", "schedule", "standings"]
