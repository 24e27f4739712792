"""Table talk, titles, mutes, orders that take, held mail, and what each mail said"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("games", sa.Column("title", sa.Text(), nullable=True))
    op.add_column("games", sa.Column("last_message", sa.Integer(), server_default="0", nullable=False))
    op.add_column("seats", sa.Column("order_takes", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("seats", sa.Column("at_table_at", sa.BigInteger(), nullable=True))
    op.add_column("players", sa.Column("needs_name", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("tickets", sa.Column("fingerprinted", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("tickets", sa.Column("question", sa.Text(), nullable=True))
    _create_talk()
    _mark_rematches_of_lobby_games()
    _create_mail_records()


def _create_talk() -> None:
    op.add_column("games", sa.Column("title_by", sa.Text(), nullable=True))
    titled = sa.text("title_by IS NOT NULL")
    op.create_index("ix_games_title_by", "games", ["title_by"], sqlite_where=titled, postgresql_where=titled)
    op.add_column("games", sa.Column("met_in_lobby", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("seats", sa.Column("hidden", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_table(
        "messages",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_messages_player_id")),
        sa.PrimaryKeyConstraint("game_id", "id", name=op.f("pk_messages")),
    )
    op.create_index(op.f("ix_messages_player_id"), "messages", ["player_id"])
    op.create_table(
        "mutes",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("muted_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_mutes_player_id")),
        sa.ForeignKeyConstraint(["muted_id"], ["players.id"], name=op.f("fk_mutes_muted_id")),
        sa.PrimaryKeyConstraint("player_id", "muted_id", name=op.f("pk_mutes")),
    )
    op.create_table(
        "talk_mailed",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("up_to", sa.Integer(), nullable=False),
        sa.Column("own_mail_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("game_id", "seat", name=op.f("pk_talk_mailed")),
    )


def _mark_rematches_of_lobby_games() -> None:
    played_again = sa.text(
        "SELECT games.id, games.rematch, events.data FROM games"
        " JOIN events ON events.game_id = games.id AND events.seq = 1 WHERE games.rematch IS NOT NULL"
    )
    rows = op.get_bind().execute(played_again).all()
    rematch_of = {row.id: row.rematch for row in rows}
    for row in rows:
        if any(seat.get("open") for seat in json.loads(row.data)["seats"]):
            game_id = row.id
            while game_id := rematch_of.get(game_id):
                op.execute(sa.text("UPDATE games SET met_in_lobby = true WHERE id = :id").bindparams(id=game_id))


def _create_mail_records() -> None:
    op.create_table(
        "sent_mails",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("ticket_id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ticket_id"], ["tickets.id"], name=op.f("fk_sent_mails_ticket_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sent_mails")),
    )
    op.create_index(op.f("ix_sent_mails_ticket_id"), "sent_mails", ["ticket_id"])
    op.create_index(op.f("ix_sent_mails_created_at"), "sent_mails", ["created_at"])
    op.create_table(
        "talk_receipts",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("passed_on", sa.Text(), nullable=True),
        sa.Column("kept_back", sa.Text(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_talk_receipts_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_talk_receipts")),
    )
    op.create_index(op.f("ix_talk_receipts_player_id"), "talk_receipts", ["player_id"])
