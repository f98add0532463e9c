"""Answers the cell functions in Python: reads their arguments, and shapes their results."""
