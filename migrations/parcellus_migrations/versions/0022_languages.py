"""Each player's language"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("players", sa.Column("language", sa.Text(), server_default="en", nullable=False))
