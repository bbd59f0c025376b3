"""A script for a browser that has print.html ready. It gives the faults of its pages, by kind."""

from pathlib import Path

PROOFREAD = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
