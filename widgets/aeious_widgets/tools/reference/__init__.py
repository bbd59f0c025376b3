"""Quizzes, GM screens and the page of a table's rules."""
