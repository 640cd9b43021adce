"""A row that holds a set: the labels of an example, or the entities of a sentence."""
