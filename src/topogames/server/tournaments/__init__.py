"""Swiss and round-robin tournaments, for two-sided games of any kind."""
