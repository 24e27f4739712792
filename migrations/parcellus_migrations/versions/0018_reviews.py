"""Reviews of games that are over"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("asked_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("edition", sa.Text(), nullable=True),
        sa.Column("decisions", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_reviews_player_id"),
        sa.PrimaryKeyConstraint("game_id", "seat", name="pk_reviews"),
    )
    op.create_index("ix_reviews_of_player", "reviews", ["player_id", "asked_at"])
    for name, columns, where in (
        ("ix_reviews_due", ["player_id", "due_at"], sa.text("due_at IS NOT NULL")),
        ("ix_reviews_unfinished", ["asked_at"], sa.text("edition IS NULL")),
    ):
        op.create_index(name, "reviews", columns, sqlite_where=where, postgresql_where=where)
