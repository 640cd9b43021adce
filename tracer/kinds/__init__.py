"""A folder for each kind of walkthrough, whole: from its options to its sections and JSON."""
