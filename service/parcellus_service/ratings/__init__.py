"""Ratings: how results change them, and the lists that show them."""
