"""The tools that both games share."""
