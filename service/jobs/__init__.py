"""Which jobs a game needs, and when. The outbox stores them, and `workers/` does them."""
