"""The pages of clubs and their seasons."""
