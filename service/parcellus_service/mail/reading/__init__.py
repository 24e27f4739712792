"""From the text of a reply to what the player meant. `reader` has the three steps. Pure: no database, no settings."""
