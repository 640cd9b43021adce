"""The walkthrough of two models on the same rows."""
