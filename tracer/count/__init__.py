"""Count: one evaluator for each kind of step: a row, a threshold, a batch."""
