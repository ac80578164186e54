"""Photosynthesis: trees earn light, light pays for actions, and felling a large tree scores."""
