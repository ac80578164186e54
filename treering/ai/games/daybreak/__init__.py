"""The built-in opponents for Daybreak."""

from treering.ai.games.daybreak.opponent import DaybreakOpponent

OPPONENT = DaybreakOpponent
