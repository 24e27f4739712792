"""Routes for clubs."""

from .routing import Routes

routes = Routes("Clubs")
