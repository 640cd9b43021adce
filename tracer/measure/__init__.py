"""Measure: counts become results. Each metric is defined once, as a formula."""
