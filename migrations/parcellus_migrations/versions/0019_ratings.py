"""Ratings"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("seats", sa.Column("counts_as", sa.Text(), nullable=True))
    op.add_column("seats", sa.Column("rated_as", sa.Text(), nullable=True))
    op.add_column("seats", sa.Column("away_spent", sa.BigInteger(), nullable=True))
    op.add_column("seats", sa.Column("held_until", sa.BigInteger(), nullable=True))
    op.add_column("seats", sa.Column("ladder", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_table(
        "ratings",
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=True),
        sa.Column("board", sa.Text(), nullable=True),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("line", name="pk_ratings"),
    )
    op.create_table(
        "rating_changes",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("mu_before", sa.Double(), nullable=True),
        sa.Column("mu", sa.Double(), nullable=True),
        sa.Column("sigma", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("game_id", "seat", name="pk_rating_changes"),
    )
    op.create_table(
        "rating_records",
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("other", sa.Text(), nullable=False),
        sa.Column("ahead", sa.Integer(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("behind", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("line", "other", name="pk_rating_records"),
    )
    op.create_index("ix_ratings_player_id", "ratings", ["player_id"])
    op.create_index("ix_rating_changes_order", "rating_changes", ["serial", "game_id"])
    op.create_index("ix_rating_changes_history", "rating_changes", ["line", "number"])
    for name, table, columns, where in (
        ("ix_ratings_board", "ratings", ["board", "rating", "player_id"], sa.text("board IS NOT NULL")),
        ("ix_seats_rated_as", "seats", ["rated_as", "created_at"], sa.text("rated_as IS NOT NULL")),
    ):
        op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)
    op.create_index(
        "ix_seats_ladder",
        "seats",
        ["ladder", "created_at", "game_id"],
        sqlite_where=sa.text("open = 1"),
        postgresql_where=sa.text("open"),
    )
