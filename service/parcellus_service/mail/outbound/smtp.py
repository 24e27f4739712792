"""Handing mail to the host's SMTP server."""

import smtplib
import ssl
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress

from ...notices.failures import Deferred, Refused, Unreachable
from ...settings import MailServer
from .smtp_replies import refuses_recipient, reply_status, reply_words

CONNECT_SECONDS = 10.0
REPLY_SECONDS = 30.0


class SmtpConnection:
    """One connection for a batch, opened when the first mail needs it."""

    def __init__(self, server: MailServer, sender: str) -> None:
        self._server = server
        self._sender = sender
        self._where = f"the SMTP server {server.host}:{server.port}"
        self._smtp: smtplib.SMTP | None = None

    def __enter__(self) -> Callable[[str, bytes], None]:
        return self._send

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        try:
            if self._smtp and failure is None:
                with suppress(OSError):
                    self._smtp.quit()
        finally:
            self._hang_up()

    def _send(self, address: str, message: bytes) -> None:
        smtp = self._begin()
        try:
            code, text = smtp.rcpt(address)
            if code not in (250, 251):
                failure = Refused if refuses_recipient(code, text) else Deferred
                raise failure(f"{self._where} answered the recipient with {reply_words(code, text)}")
            code, text = smtp.data(message)
            if code != 250:
                raise smtplib.SMTPDataError(code, text)
        except smtplib.SMTPResponseException as error:
            # A filter's reasons may quote the message.
            status = reply_status(error.smtp_code, error.smtp_error)
            raise Deferred(f"{self._where} answered the message with {status}") from None
        except OSError as error:
            self._hang_up()
            raise Deferred(f"{self._where} broke off: {error}") from None

    def _begin(self) -> smtplib.SMTP:
        """Everything up to the recipient, so what fails here would fail for any mail."""
        if self._smtp:
            # A server may end a connection after some mails or errors. Then a new one is tried.
            with suppress(OSError):
                if self._smtp.rset()[0] == 250 and self._smtp.mail(self._sender)[0] == 250:
                    return self._smtp
            self._hang_up()
        try:
            smtp = self._connect()
            code, text = smtp.mail(self._sender)
            if code == 250:
                return smtp
            reason = f"refused the sender (PARCELLUS_MAIL_ADDRESS) with {reply_words(code, text)}"
        except smtplib.SMTPAuthenticationError as error:
            reason = f"refused the login (PARCELLUS_SMTP_URL) with {reply_status(error.smtp_code, error.smtp_error)}"
        except smtplib.SMTPResponseException as error:
            reason = f"turned us away with {reply_words(error.smtp_code, error.smtp_error)}"
        except ssl.SSLCertVerificationError as error:
            reason = f"has a certificate that cannot be trusted: {error.verify_message}"
        except OSError as error:
            reason = f"cannot be used: {error}"
        self._hang_up()
        raise Unreachable(f"{self._where} {reason}")

    def _connect(self) -> smtplib.SMTP:
        server = self._server
        # Left to itself, smtplib asks DNS for this machine's name, and checks no certificate.
        us = self._sender.rpartition("@")[2]
        smtp: smtplib.SMTP
        if server.scheme == "smtps":
            context = ssl.create_default_context()
            smtp = smtplib.SMTP_SSL(server.host, server.port, us, timeout=CONNECT_SECONDS, context=context)
        else:
            smtp = smtplib.SMTP(server.host, server.port, us, timeout=CONNECT_SECONDS)
        self._smtp = smtp
        if server.scheme == "smtp+starttls":
            smtp.starttls(context=ssl.create_default_context())
        smtp.ehlo_or_helo_if_needed()
        if smtp.sock:
            smtp.sock.settimeout(REPLY_SECONDS)
        if server.user and server.password:
            _log_in(smtp, server.user, server.password)
        return smtp

    def _hang_up(self) -> None:
        if self._smtp:
            self._smtp.close()
            self._smtp = None


def _log_in(smtp: smtplib.SMTP, user: str, password: str) -> None:
    if (user + password).isascii():
        smtp.login(user, password)
        return
    # smtplib sends only ASCII, where AUTH PLAIN takes UTF-8.
    code, text = smtp.docmd("AUTH", "PLAIN " + b64encode(f"\0{user}\0{password}".encode()).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, text)
