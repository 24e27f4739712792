"""A few words that tell one of a player's browsers from another. Nothing else of the User-Agent is kept."""

# Each also claims to be those after it.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_DEVICES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def token_label(user_agent: str) -> str:
    found = [
        next((name for mark, name in kinds.items() if mark in user_agent), None) for kinds in (_BROWSERS, _DEVICES)
    ]
    return f"browser ({', '.join(filter(None, found))})" if any(found) else "browser"
