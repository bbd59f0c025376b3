"""An example of play, as it is written and as it is shown."""
