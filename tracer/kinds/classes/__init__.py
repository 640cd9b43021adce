"""Every class in turn, and the averages."""
