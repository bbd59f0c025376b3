"""Readers of what earlier releases stored, one file for each format."""
