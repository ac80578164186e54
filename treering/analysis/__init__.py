"""The analysis of a game that has ended: what each move cost, and which move was better."""
