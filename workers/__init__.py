"""The dispatcher, and the Celery workers that do the outbox's jobs. Start at `handlers.py`."""
