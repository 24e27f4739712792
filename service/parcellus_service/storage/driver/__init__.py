"""What speaks to the database's driver directly: connecting, and the short cuts that keep a move cheap."""
