"""The compiled engine. Importing anything from `kernel` loads Numba; this module does not."""
