"""What if: the counts laid open for the reader to change, beside the walkthrough."""
