"""The purpose of a seat token, in place of a link's turn number 0"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tickets", sa.Column("purpose", sa.Text(), server_default="reply", nullable=False))
    op.execute("UPDATE tickets SET purpose = 'link', turn = NULL WHERE turn = 0")
