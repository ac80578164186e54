"""The feed: every change to every game, to poll or to be sent."""
