"""Questions, history, saved hands, threads and uploads."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "questions",
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("owner", sa.BigInteger),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("line", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("keywords", sa.Text, nullable=False),
        sa.Column("revealed", sa.Boolean, nullable=False),
        sa.Column("used_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("token", name="pk_questions"),
        sa.Index("ix_questions_owner", "owner"),
        sa.Index("ix_questions_used_at", "used_at"),
    )
    op.create_table(
        "history",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.Column("owner", sa.BigInteger, nullable=False),
        sa.Column(
            "token", sa.Text, sa.ForeignKey("questions.token", name="fk_history_token"), nullable=False
        ),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("asked_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_history"),
        sa.Index("ix_history_owner_id_size", "owner", "id", "size"),
        sa.Index("ix_history_token", "token"),
    )
    op.create_table(
        "hands",
        sa.Column("owner", sa.BigInteger, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("keywords", sa.Text, nullable=False),
        sa.Column("token", sa.Text, sa.ForeignKey("questions.token", name="fk_hands_token"), nullable=False),
        sa.Column("server", sa.BigInteger),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("saved_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("owner", "key", name="pk_hands"),
        sa.Index("ix_hands_owner_saved_at", "owner", "saved_at"),
        sa.Index("ix_hands_server_key", "server", "key", unique=True),
        sa.Index("ix_hands_server_saved_at", "server", "saved_at"),
        sa.Index("ix_hands_token", "token"),
    )
    op.create_table(
        "threads",
        sa.Column("id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("server", sa.BigInteger, nullable=False),
        sa.Column(
            "token",
            sa.Text,
            sa.ForeignKey("questions.token", name="fk_threads_token", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.PrimaryKeyConstraint("id", name="pk_threads"),
        sa.Index("ix_threads_token", "token"),
    )
    op.create_table(
        "uploads",
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("owner", sa.BigInteger, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("uploaded_at", sa.BigInteger, nullable=False),
        sa.Column("packed", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("token", name="pk_uploads"),
        sa.Index("ix_uploads_owner", "owner"),
    )
