"""The walkthrough of a Keras-style metric, batch by batch."""
