"""The forest dwellers who play Solstice."""

from treering.ai.games.solstice.opponent import SolsticeOpponent

OPPONENT = SolsticeOpponent
