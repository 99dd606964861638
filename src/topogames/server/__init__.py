"""The HTTP server behind the browser app."""

from topogames.server.app import create_app
from topogames.server.limits import Limits

__all__ = ["Limits", "create_app"]
