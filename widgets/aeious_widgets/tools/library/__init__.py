"""What both games' pages of the party and the bestiary share."""
