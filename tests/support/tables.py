"""The tables by their stored names, for tests that look straight into the database."""

from parcellus_service.storage.models import metadata as metadata

events = metadata.tables["events"]
games = metadata.tables["games"]
heartbeat = metadata.tables["heartbeat"]
notices = metadata.tables["notices"]
seats = metadata.tables["seats"]
webhooks = metadata.tables["webhooks"]
