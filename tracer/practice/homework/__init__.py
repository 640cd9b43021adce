"""A class's answers to a worksheet: the file that holds them, their marks, and the reports."""
