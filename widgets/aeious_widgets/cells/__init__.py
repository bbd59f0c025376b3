"""Runs a page's own cells with no kernel: under a reader's rules, or to bring widgets to life."""
