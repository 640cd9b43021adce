"""Working backwards: from any counts, totals and rates to the confusion matrix."""
