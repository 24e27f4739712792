"""The routes by which replies arrive: an SMTP listener, an IMAP mailbox, a pipe, and the Maildir."""
