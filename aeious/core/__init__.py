"""What every rule is made with: dice, errors, working, labels, and declared settings and stats."""
