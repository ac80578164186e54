"""Solstice: match the season or the symbol, empty your hand first, and score what the others still hold."""
