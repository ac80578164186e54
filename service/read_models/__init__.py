"""What is worked out from the logs for reading: the lobby, ratings, scores and metrics."""
