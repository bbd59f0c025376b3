"""What both games' fights share: scenes, the log, saves and rosters."""
