"""From the bytes of a message to its headers, token and text. Pure: no database, no settings."""
