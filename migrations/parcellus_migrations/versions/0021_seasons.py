"""Seasons"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("club_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("planned_rounds", sa.Integer(), nullable=False),
        sa.Column("round_seconds", sa.Integer(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("turn_seconds", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("round_started_at", sa.BigInteger(), nullable=False),
        sa.Column("last_round", sa.Integer(), nullable=False),
        sa.Column("plan", sa.Text(), nullable=True),
        sa.Column("told_round", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.Column("finished_at", sa.BigInteger(), nullable=True),
        sa.Column("ended_by_organiser", sa.Boolean(), nullable=False),
        sa.Column("results", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_seasons_club_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_seasons"),
    )
    running, due = sa.text("finished_at IS NULL"), sa.text("due_at IS NOT NULL")
    op.create_index("ix_seasons_of_club", "seasons", ["club_id", "number"], unique=True)
    op.create_index(
        "ix_seasons_running", "seasons", ["club_id"], unique=True, sqlite_where=running, postgresql_where=running
    )
    op.create_index("ix_seasons_due", "seasons", ["due_at"], sqlite_where=due, postgresql_where=due)
    op.create_table(
        "season_players",
        sa.Column("season_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("sits_out", sa.Boolean(), nullable=False),
        _of_season("season_players"),
        sa.PrimaryKeyConstraint("season_id", "number", name="pk_season_players"),
    )
    op.create_table(
        "season_tables",
        sa.Column("season_id", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seat_0", sa.Integer(), nullable=True),
        sa.Column("seat_1", sa.Integer(), nullable=True),
        sa.Column("seat_2", sa.Integer(), nullable=True),
        sa.Column("game_id", sa.Text(), nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        _of_season("season_tables"),
        sa.PrimaryKeyConstraint("season_id", "round", "number", name="pk_season_tables"),
        sa.UniqueConstraint("game_id", name="uq_season_tables_game_id"),
    )
    op.create_table(
        "season_nudges",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("season_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_season_nudges"),
    )
    op.create_index("ix_season_nudges_season_id", "season_nudges", ["season_id"])
    op.create_table(
        "season_news",
        sa.Column("season_id", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("final", sa.Boolean(), nullable=False),
        sa.Column("told_up_to", sa.Text(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        _of_season("season_news"),
        sa.PrimaryKeyConstraint("season_id", "round", "final", name="pk_season_news"),
    )


def _of_season(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["season_id"], ["seasons.id"], name=f"fk_{table}_season_id", ondelete="CASCADE")
