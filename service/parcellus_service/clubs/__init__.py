"""Clubs, their members and the ways of joining one."""
