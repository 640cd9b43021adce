"""Files and data frames: which lines are rows, and which columns play which part."""
