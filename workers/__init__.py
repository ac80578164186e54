"""Celery: the dispatcher, AI turns, webhook delivery and clocks."""
