"""What a table keeps: its characters, encounters and backups."""
