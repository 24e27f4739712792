"""Routes for ratings."""

from .routing import Routes

routes = Routes("Ratings")
