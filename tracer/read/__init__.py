"""Read: typed lists, arrays and files become one validated, encoded table."""
