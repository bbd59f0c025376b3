"""Records by field, with their history, as lines that any number of tabs may write at once.

It knows nothing of either game. A line never changes, and its key is never used again, so two
tabs cannot overwrite each other, and lines may be heard twice or in any order.
"""
