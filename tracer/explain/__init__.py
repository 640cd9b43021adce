"""Explain: an analysis becomes blocks, which know nothing of any output format."""
