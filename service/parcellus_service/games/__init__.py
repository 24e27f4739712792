"""Games in the database: the one way in is `submit`, and the one way out is `views`."""
