"""The page “Your table”: what the table holds, its backup and its history."""
