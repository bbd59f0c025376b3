"""What both games' character sheets share."""
