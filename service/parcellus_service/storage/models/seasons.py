"""Seasons, their players and their tables."""
