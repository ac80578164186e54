"""The built-in opponents for Photosynthesis."""

from treering.ai.games.photosynthesis.opponent import PhotosynthesisOpponent

OPPONENT = PhotosynthesisOpponent
