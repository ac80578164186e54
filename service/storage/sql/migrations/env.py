"""Alembic runs this to migrate. The caller hands it a connection, in a transaction that holds the lock."""

from alembic import context

from service.storage.sql.tables import schema

context.configure(connection=context.config.attributes["connection"], version_table=schema.name)
context.run_migrations()
