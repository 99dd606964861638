"""The coach: insight, marks, review, puzzles and lessons. Only a search loads Numba."""
