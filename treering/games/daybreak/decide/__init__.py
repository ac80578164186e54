"""The events that each move leads to."""
