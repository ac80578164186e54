"""What is worked out from the logs for reading: lists, the bulk export, ratings, scores and metrics."""
