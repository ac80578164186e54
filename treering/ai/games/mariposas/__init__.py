"""The built-in opponents for Mariposas."""

from treering.ai.games.mariposas.opponent import MariposasOpponent

OPPONENT = MariposasOpponent
