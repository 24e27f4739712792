"""Turns, and the moves that are made for a seat."""
