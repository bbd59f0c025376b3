"""What both games' trackers share."""
