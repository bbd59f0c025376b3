"""What both games' quizzes, labs, workbenches, screens and trackers share."""
