"""Naming someone's text in a message."""


def quoted(text: str, limit: int = 60) -> str:
    """Short and printable."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:limit])
    return f'"{shown}{"…" if len(text) > limit else ""}"'
