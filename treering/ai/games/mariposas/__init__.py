"""The opponents of Mariposas. Seats barely touch each other, so each plans its own migration alone."""

from treering.ai.games.mariposas.opponent import MariposasOpponent

OPPONENT = MariposasOpponent
