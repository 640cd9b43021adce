"""The walkthrough of every class in turn, and of the averages."""
