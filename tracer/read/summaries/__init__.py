"""Inputs that come already counted: four counts, a matrix, or a ranking."""
