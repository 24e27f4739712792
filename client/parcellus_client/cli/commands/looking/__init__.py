"""Commands that look at games without moving: past ones, their reviews, and shared ones."""
