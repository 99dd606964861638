"""What every game shares: the game protocol, errors, and reading text."""
