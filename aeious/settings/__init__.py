"""What a GM can change: both games' settings and notes, the Ruleset and its file."""
