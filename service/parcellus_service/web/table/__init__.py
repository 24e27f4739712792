"""The card table and its replay."""
