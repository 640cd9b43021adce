"""The walkthrough of a threshold lowered through the scores."""
