"""Ratings, which are a cache of the results of rated games."""
