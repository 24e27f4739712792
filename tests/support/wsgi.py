"""One request to an app in this process. Flask's test client would add a third to its cost."""

import sys
from io import BytesIO
from urllib.parse import unquote_to_bytes

from werkzeug.test import run_wsgi_app

_ALWAYS = {
    "SCRIPT_NAME": "",
    "SERVER_NAME": "localhost",
    "SERVER_PORT": "80",
    "SERVER_PROTOCOL": "HTTP/1.1",
    "REMOTE_ADDR": "127.0.0.1",
    "HTTP_HOST": "localhost",
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
}


def call(app, method, target, headers, data):
    """Returns the status, the headers and the body."""
    path, _, query = target.partition("?")
    body = data.encode() if isinstance(data, str) else data or b""
    environ = {
        **_ALWAYS,
        "REQUEST_METHOD": method,
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
        "QUERY_STRING": query.encode().decode("latin-1"),
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    for name, value in headers.items():
        key = name.upper().replace("-", "_")
        environ[key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"] = str(value)
    pieces, status, answered = run_wsgi_app(app, environ, buffered=True)
    return int(status[:3]), answered, b"".join(pieces)
