"""The `treering` command and the local launcher."""
