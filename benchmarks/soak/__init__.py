"""The server under load, under kills and under generated requests: `make soak`."""
