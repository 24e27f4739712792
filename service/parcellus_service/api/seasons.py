"""Routes for seasons."""

from .routing import Routes

routes = Routes("Seasons")
