"""The events table, its indexes, and the guards that keep it append-only."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# The insert guard also stops INSERT OR REPLACE, which fires neither of the other two.
SQLITE_GUARDS = [
    """CREATE TRIGGER events_no_update BEFORE UPDATE ON events
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER events_no_delete BEFORE DELETE ON events
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER events_only_next BEFORE INSERT ON events
       WHEN NEW.seq IS NOT (SELECT coalesce(max(seq), 0) + 1 FROM events)
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
]

POSTGRESQL_GUARDS = [
    """CREATE OR REPLACE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN RAISE EXCEPTION 'the log is append-only'; END $$""",
    """CREATE OR REPLACE FUNCTION events_require_next() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN
         IF NEW.seq <> coalesce((SELECT seq FROM events ORDER BY seq DESC LIMIT 1), 0) + 1 THEN
           RAISE EXCEPTION 'the log is append-only';
         END IF;
         RETURN NEW;
       END $$ SET enable_seqscan = off""",
    """CREATE TRIGGER events_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events
       FOR EACH STATEMENT EXECUTE FUNCTION events_refuse()""",
    """CREATE TRIGGER events_only_next BEFORE INSERT ON events
       FOR EACH ROW EXECUTE FUNCTION events_require_next()""",
]


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("stream", sa.Text, nullable=False),
        sa.Column("date", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        # Text, not JSONB, which reorders keys and so would change the hashes.
        sa.Column("payload", sa.Text, nullable=False),
        sa.Column("target", sa.Integer),
        sa.Column("marks", sa.Text),
        sa.Column("session", sa.Integer),
        sa.Column("note", sa.Text),
        sa.Column("gm_note", sa.Text),
        sa.Column("ruling", sa.Text),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("recorded_at", sa.Text, nullable=False),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("command", sa.Integer, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("previous_hash", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
    )
    for column in ("stream", "author", "session", "batch", "command", "date"):
        op.create_index(f"events_by_{column}", "events", [column, "seq"])
    op.create_index("events_by_kind", "events", ["kind", "version"])
    for column in ("name", "target"):
        present = sa.text(f"{column} IS NOT NULL")
        op.create_index(f"events_by_{column}", "events", [column], sqlite_where=present, postgresql_where=present)
    dialect = op.get_bind().dialect.name
    if dialect == "sqlite":
        # All that a fold reads, side by side. It is only for characters: a file's receipt can be megabytes.
        folded = ["stream", "seq", "date", "kind", "version", "payload", "target", "marks"]
        op.create_index("events_to_fold", "events", folded, sqlite_where=sa.text("stream LIKE '%:%'"))
    for guard in {"sqlite": SQLITE_GUARDS, "postgresql": POSTGRESQL_GUARDS}[dialect]:
        op.execute(guard)
