"""A brand's folder: its settings, database, files and backups."""
