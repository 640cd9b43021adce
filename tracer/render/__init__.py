"""Render: blocks become text, Markdown or HTML; analyses become JSON."""
