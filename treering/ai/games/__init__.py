"""What each game adds to the generic opponent: the `OPPONENT` that its rules name."""
