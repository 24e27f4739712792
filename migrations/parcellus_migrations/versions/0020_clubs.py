"""Clubs"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("organiser_id", sa.Text(), nullable=False),
        sa.Column("link_number", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("made_with", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_clubs"),
    )
    op.create_index("ix_clubs_organiser_id", "clubs", ["organiser_id"])
    op.create_table(
        "club_members",
        sa.Column("club_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
        sa.Column("sits_out", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_members_club_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_club_members_player_id"),
        sa.PrimaryKeyConstraint("club_id", "player_id", name="pk_club_members"),
    )
    op.create_index("ix_club_members_player_id", "club_members", ["player_id"])
    op.create_table(
        "club_removals",
        sa.Column("club_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("link_number", sa.Integer(), nullable=False),
        sa.Column("removed_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_removals_club_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("club_id", "player_id", name="pk_club_removals"),
    )
    op.create_index("ix_club_removals_player_id", "club_removals", ["player_id"])
    op.create_table(
        "club_invitations",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("club_id", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("typed", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("invited_by", sa.Text(), nullable=False),
        sa.Column("invited_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_invitations_club_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_club_invitations"),
        sa.UniqueConstraint("club_id", "address", name="uq_club_invitations_club_id"),
    )
    op.create_index("ix_club_invitations_address", "club_invitations", ["address"])
    op.create_index("ix_club_invitations_invited_at", "club_invitations", ["invited_at"])
    op.create_table(
        "club_tokens",
        sa.Column("notice_id", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("club_id", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("notice_id", "purpose", name="pk_club_tokens"),
        sa.UniqueConstraint("digest", name="uq_club_tokens_digest"),
    )
    op.create_index("ix_club_tokens_address", "club_tokens", ["address"])
    op.create_index("ix_club_tokens_created_at", "club_tokens", ["created_at"])
