"""From the text of a reply to the command that the player typed. Pure: no database, no settings."""
