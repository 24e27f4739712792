"""A real Dovecot on loopback, with its own configuration, certificate and mail."""

import grp
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import trustme
from imapclient import IMAPClient

from tests.support.live import eventually, free_port
from tests.support.mailbox import SENDER
from tests.support.needs import missing, not_quick

PASSWORD = "hunter2/ü"
CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{home}/server.pem
ssl_key = <{home}/server.pem
auth_failure_delay = 0
mail_location = maildir:{home}/mail/box
mail_fsync = never
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


class Dovecot:
    def __init__(self, more_config=""):
        not_quick()
        self.program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self.program or not subprocess.check_output([self.program, "--version"]).startswith(b"2.3."):
            missing("Dovecot 2.3: apt install dovecot-imapd")
        # Dovecot keeps no mail as root, and pytest's folders are closed to other users.
        user = pwd.getpwnam("dovecot") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        self.home = home = Path(tempfile.mkdtemp(prefix="parcellus-imap."))
        home.chmod(0o755)
        (home / "mail").mkdir()
        os.chown(home / "mail", user.pw_uid, user.pw_gid)
        authority, self.authority = trustme.CA(), str(home / "authority.pem")
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(home / "server.pem")
        self.port, self.tls_port = free_port(), free_port()
        names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name, "password": PASSWORD}
        config = CONFIG.format(home=home, port=self.port, tls_port=self.tls_port, **names)
        (home / "dovecot.conf").write_text(f"{config}{more_config}\n")
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        self.stop()
        shutil.rmtree(self.home, ignore_errors=True)

    def start(self):
        self.process = subprocess.Popen([self.program, "-F", "-c", self.home / "dovecot.conf"], start_new_session=True)
        eventually(self._listening)
        return self

    def stop(self):
        """At once, and with every connection. Its sessions would outlive a polite stop."""
        if self.process:
            children = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True).stdout.split()
            self.process.kill()
            self.process.wait()
            subprocess.run(["kill", "-9", *children], capture_output=True)
            (self.home / "run" / "master.pid").unlink(missing_ok=True)
            self.process = None

    def settings(self, scheme="imaps", password=PASSWORD, folder=""):
        port = self.tls_port if scheme == "imaps" else self.port
        login = f"{quote(SENDER)}:{quote(password, safe='')}"
        url = f"{scheme}://{login}@127.0.0.1:{port}/{quote(folder)}"
        return {"PARCELLUS_IMAP_URL": url, "SSL_CERT_FILE": self.authority}

    @contextmanager
    def session(self):
        """The host's own mail program."""
        with IMAPClient("127.0.0.1", self.port, ssl=False, timeout=20) as client:
            client.plain_login(SENDER, PASSWORD)
            yield client

    def deliver(self, raw, flags=(), folder="INBOX"):
        with self.session() as client:
            client.append(folder, raw, flags)

    def flags(self, folder="INBOX"):
        """Of each message, oldest first."""
        with self.session() as client:
            client.select_folder(folder, readonly=True)
            found = client.get_flags(client.search())
        return [{flag.decode() for flag in found[uid]} - {"\\Recent"} for uid in sorted(found)]

    def _listening(self):
        assert self.process.poll() is None, "Dovecot did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
