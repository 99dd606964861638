"""A club: its members, their ratings, and the games that they arrange."""
