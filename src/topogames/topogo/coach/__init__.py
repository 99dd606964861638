"""Help for a player: when to wake, how to reach a goal, hints, reviews and puzzles."""
