"""The public functions and classes, and what they return."""
