"""What each game adds to the generic opponent: a module or package named as its kind, with an `OPPONENT`."""
