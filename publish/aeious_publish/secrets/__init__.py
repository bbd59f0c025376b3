"""Decides what of an author's files a reader may have. Nothing here needs a running build."""
