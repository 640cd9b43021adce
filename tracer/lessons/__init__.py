"""Lessons: Markdown files with tracer blocks become pages."""
