"""The language that someone has chosen who is invited, and has no player yet"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("mailboxes", sa.Column("language", sa.Text(), nullable=True))
