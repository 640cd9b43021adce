"""Values: columns of anything become classes, scores and weights."""
