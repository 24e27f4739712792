"""The host's settings, read from the environment and checked before anything starts."""

import secrets
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from datetime import timedelta
from difflib import get_close_matches
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from .addresses import read_address
from .environment import CannotStart as CannotStart
from .environment import (
    fault_of_site_path,
    read_count,
    read_given,
    read_host_and_port,
    read_networks,
    read_seconds,
    read_switch,
)
from .files import written_whole
from .origins import read_origins
from .quoting import quoted
from .refusals.values import BadValue
from .webhook_urls import Network
from .wording.refusals.values import what_is_wrong

SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
IMAP_PORTS = {"imaps": 993, "imap+starttls": 143, "imap": 143}
_SERVED = "served_url"
MIN_SECRET_LENGTH = 16
# Of the 64 characters that a local part may have, a reply address needs 21 for its + and its token.
MAX_LOCAL_PART = 43
MAX_MAIL_HOLD = 24 * 3600
MAX_SMTP_CONNECTIONS = 64


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str | None = None
    password: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class ImapAccount:
    server: MailServer
    folder: str


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: URL
    secret_key: bytes = field(repr=False)
    public_url: str
    mail_address: str
    smtp: MailServer | None
    smtp_connections: int
    imap: ImapAccount | None
    smtp_listen: tuple[str, int] | None
    mail_pipe: bool
    mail_hold: timedelta
    signup_code: str | None = field(repr=False)
    rate_limits: bool
    webhook_allow: tuple[Network, ...]
    trusted_proxies: tuple[Network, ...]
    metrics_listen: tuple[str, int] | None
    json_logs: bool
    cors_origins: tuple[str, ...]

    @property
    def site_path(self) -> str:
        """Such as `/cards`. It is empty too if the pages cannot be served under it."""
        return "" if self.site_path_fault else urlsplit(self.public_url).path

    @property
    def site_path_fault(self) -> str | None:
        return fault_of_site_path(urlsplit(self.public_url).path)

    @property
    def maildir(self) -> Path:
        return self.data_dir / "mail"

    @property
    def takes_replies(self) -> bool:
        """Whether a reply has a way back. Mail that goes to the Maildir is answered with `mail try`."""
        return bool(self.imap or self.smtp_listen or self.mail_pipe or not self.smtp)


def load_settings(environ: Mapping[str, str], listening_url: str | None = None, *, existing: bool = False) -> Settings:
    """It makes the data folder and the key, unless the database has to be `existing` and is not."""
    given = read_given(environ)
    smtp = _mail_server("PARCELLUS_SMTP_URL", given, SMTP_PORTS)
    if smtp and smtp.scheme == "smtp" and smtp.user and not is_loopback(smtp.host):
        raise CannotStart("PARCELLUS_SMTP_URL: smtp:// would send the password unencrypted. Use smtp+starttls://.")
    if smtp and "PARCELLUS_MAIL_ADDRESS" not in given:
        raise CannotStart("PARCELLUS_MAIL_ADDRESS must be set along with PARCELLUS_SMTP_URL: it is the sender.")
    smtp_connections = read_count("PARCELLUS_SMTP_CONNECTIONS", given, default=4, most=MAX_SMTP_CONNECTIONS)
    imap, smtp_listen = _mailbox(given), read_host_and_port("PARCELLUS_SMTP_LISTEN", given)
    mail_pipe = read_switch("PARCELLUS_MAIL_PIPE", given, default=False)
    mail_hold = read_seconds("PARCELLUS_MAIL_HOLD", given, default=300, most=MAX_MAIL_HOLD)
    rate_limits = read_switch("PARCELLUS_RATE_LIMITS", given, default=True)
    mail_address = _mail_address(given.get("PARCELLUS_MAIL_ADDRESS", "parcellus@localhost"))
    data_dir = _data_dir(given.get("PARCELLUS_DATA_DIR"))
    public_url = _public_url(given.get("PARCELLUS_PUBLIC_URL") or listening_url or _last_served(data_dir))
    database_url = _database_url(given.get("PARCELLUS_DATABASE_URL"), data_dir)
    if existing and database_url.get_backend_name() == "sqlite" and not Path(database_url.database or "").exists():
        raise CannotStart(
            f"There is no database at {database_url.database}. Is PARCELLUS_DATA_DIR set as it is for the server?"
        )
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret_key = given.get("PARCELLUS_SECRET_KEY") or _stored_key(data_dir / "secret_key")
    except OSError as error:
        raise CannotStart(f"PARCELLUS_DATA_DIR: cannot use the folder {data_dir}: {error.strerror}.") from error
    if len(secret_key) < MIN_SECRET_LENGTH:
        source = "PARCELLUS_SECRET_KEY" if "PARCELLUS_SECRET_KEY" in given else f"The key in {data_dir / 'secret_key'}"
        raise CannotStart(f"{source} is too short: it needs at least {MIN_SECRET_LENGTH} characters.")
    return Settings(
        data_dir=data_dir,
        database_url=database_url,
        secret_key=secret_key.encode(),
        public_url=public_url,
        mail_address=mail_address,
        smtp=smtp,
        smtp_connections=smtp_connections,
        imap=imap,
        smtp_listen=smtp_listen,
        mail_pipe=mail_pipe,
        mail_hold=mail_hold,
        signup_code=given.get("PARCELLUS_SIGNUP_CODE"),
        rate_limits=rate_limits,
        trusted_proxies=read_networks("PARCELLUS_TRUSTED_PROXIES", given),
        metrics_listen=read_host_and_port("PARCELLUS_METRICS_LISTEN", given),
        json_logs=read_switch("PARCELLUS_JSON_LOGS", given, default=not (sys.stderr and sys.stderr.isatty())),
        webhook_allow=read_networks("PARCELLUS_WEBHOOK_ALLOW", given),
        cors_origins=read_origins("PARCELLUS_CORS_ORIGINS", given),
    )


def mistyped_settings(environ: Mapping[str, str]) -> dict[str, str]:
    """Variables that nothing reads, each with the setting that it is nearly."""
    known = [f"{it.name.upper()}{'_URL' if it.name in ('smtp', 'imap') else ''}" for it in fields(Settings)]
    given = [name.removeprefix("PARCELLUS_") for name in environ if name.startswith("PARCELLUS_")]
    near = {name: get_close_matches(name, known, n=1, cutoff=0.8) for name in given if name not in known}
    return {f"PARCELLUS_{name}": f"PARCELLUS_{meant[0]}" for name, meant in near.items() if meant}


def is_local(url: str) -> bool:
    """Whether a link to this URL could work only on the server's own machine."""
    return is_loopback(urlsplit(url).hostname or "")


def is_loopback(host: str) -> bool:
    """Whether a connection to it stays on this machine."""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def _data_dir(text: str | None) -> Path:
    try:
        return Path(text or user_data_path("parcellus")).expanduser().absolute()
    except RuntimeError as error:
        raise CannotStart("PARCELLUS_DATA_DIR: there is no such home folder. Give a full path.") from error


def _stored_key(path: Path) -> str:
    if not path.exists():
        with written_whole(path) as file:
            file.write(secrets.token_urlsafe(32).encode())
    return path.read_text(errors="replace").strip()


def _database_url(text: str | None, data_dir: Path) -> URL:
    if text is None:
        return URL.create("sqlite", database=str(data_dir / "parcellus.sqlite3"))
    forms = "PARCELLUS_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."
    try:
        url = make_url(text)
    except (ArgumentError, ValueError) as error:
        raise CannotStart(forms) from error
    if url.drivername == "sqlite" and url.database and url.database != ":memory:":
        return url.set(database=str(Path(url.database).absolute()))
    if url.drivername not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise CannotStart(forms)
    if find_spec("psycopg") is None:
        raise CannotStart("PARCELLUS_DATABASE_URL needs the PostgreSQL driver: pip install 'psycopg[binary]'.")
    return url.set(drivername="postgresql+psycopg")


def _split(name: str, text: str, schemes: list[str]) -> SplitResult:
    """The text is not repeated in a message, as it may hold a password."""
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.hostname and url.hostname.encode("idna") and url.port != 0:
            if "?" in text or "#" in text or "@" in url.path or " " in url.hostname:
                raise ValueError
            return url
    except ValueError as error:
        escapes = "" if "http" in schemes else " In a password, write / ? # [ ] as %2F %3F %23 %5B %5D."
        raise CannotStart(f"{name} has a bad host or port, or a ? or #.{escapes}") from error
    raise CannotStart(f"{name} must start with {' or '.join(f'{scheme}://' for scheme in schemes)} and name a host.")


def note_served_url(settings: Settings, url: str) -> None:
    """For the links that other commands write while PARCELLUS_PUBLIC_URL is not set."""
    with suppress(OSError), written_whole(settings.data_dir / _SERVED) as file:
        file.write(url.encode())


def _last_served(data_dir: Path) -> str:
    with suppress(OSError, ValueError, CannotStart):
        return _public_url((data_dir / _SERVED).read_text())
    return "http://127.0.0.1:8000"


def _public_url(text: str) -> str:
    url = _split("PARCELLUS_PUBLIC_URL", text, ["http", "https"])
    if "@" in url.netloc or " " in text or not text.isascii():
        raise CannotStart("PARCELLUS_PUBLIC_URL must be plain ASCII, with no spaces and no user name.")
    return url.geturl().rstrip("/")


def _mail_server(name: str, given: Mapping[str, str], ports: Mapping[str, int]) -> MailServer | None:
    if name not in given:
        return None
    url = _split(name, given[name], list(ports))
    user, password = (unquote(part) if part else None for part in (url.username, url.password))
    if bool(user) != bool(password):
        raise CannotStart(f"{name} needs both a user and a password, as USER:PASSWORD@HOST, or neither.")
    return MailServer(url.scheme, url.hostname or "", url.port or ports[url.scheme], user, password)


def _mailbox(given: Mapping[str, str]) -> ImapAccount | None:
    server = _mail_server("PARCELLUS_IMAP_URL", given, IMAP_PORTS)
    if server is None:
        return None
    url = given["PARCELLUS_IMAP_URL"]
    if not server.user:
        raise CannotStart("PARCELLUS_IMAP_URL needs a user and a password: imaps://USER:PASSWORD@HOST/FOLDER.")
    if server.scheme == "imap" and not is_local(url):
        raise CannotStart("PARCELLUS_IMAP_URL: imap:// would send the password unencrypted. Use imaps://.")
    folder = unquote(urlsplit(url).path.strip("/")) or "INBOX"
    if not f"{server.user}{server.password}{folder}".isprintable():
        raise CannotStart("PARCELLUS_IMAP_URL holds a line break or another character that cannot be printed.")
    return ImapAccount(server, folder)


def _mail_address(text: str) -> str:
    try:
        address = read_address(text)
    except BadValue as error:
        raise CannotStart(
            f"PARCELLUS_MAIL_ADDRESS: {quoted(text)} is not an address. {what_is_wrong(error)}"
        ) from error
    local = address.rpartition("@")[0]
    if "+" in local:
        raise CannotStart("PARCELLUS_MAIL_ADDRESS cannot hold a +, as reply addresses add their own.")
    if len(local) > MAX_LOCAL_PART:
        raise CannotStart(
            f"PARCELLUS_MAIL_ADDRESS may have at most {MAX_LOCAL_PART} characters before the @, "
            "to leave room for the token in reply addresses."
        )
    return address
