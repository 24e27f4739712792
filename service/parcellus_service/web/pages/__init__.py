"""The pages away from the card table."""
