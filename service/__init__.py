"""Commands, the event store and projections."""
