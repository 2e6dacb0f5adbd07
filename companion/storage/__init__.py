"""All SQL: the database, its migrations and its backups."""
