"""Analyse: an input and its options become an analysis. Commands and Python both come here."""
