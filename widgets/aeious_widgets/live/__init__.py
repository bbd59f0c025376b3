"""Widget tree to HTML, and browser event to widget. Knows nothing about either game."""
