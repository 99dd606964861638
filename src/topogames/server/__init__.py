"""The HTTP server behind the browser app."""

from topogames.server.app import create_app

__all__ = ["create_app"]
