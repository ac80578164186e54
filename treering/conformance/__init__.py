"""The conformance suite: what every game must hold to. `treering game check` runs it."""
