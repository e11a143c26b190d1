"""Alembic's entry point. It runs inside the transaction that `bot.store.migrate` has opened."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"], render_as_batch=True, transactional_ddl=True
)
context.run_migrations()
