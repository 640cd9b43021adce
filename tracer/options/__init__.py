"""Options: each is declared once, with its flag, its parser, its field and its text."""
