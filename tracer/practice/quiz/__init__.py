"""A quiz, in the terminal, as a page, or on paper."""
