"""A learner's own code, tried against the definitions."""
