"""Division, for rules that say which way to round."""


def divide(amount: int, by: int, *, up: bool) -> int:
    """Whole-number division, rounding down or up."""
    return -(-amount // by) if up else amount // by
