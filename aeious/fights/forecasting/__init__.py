"""Who is likely to win a fight, found by playing it many times."""
