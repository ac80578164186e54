"""The built-in opponents for Solstice."""

from treering.ai.games.solstice.opponent import SolsticeOpponent

OPPONENT = SolsticeOpponent
