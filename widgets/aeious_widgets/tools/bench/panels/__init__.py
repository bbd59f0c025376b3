"""The questions that the bench can ask of a fight, one panel for each."""
