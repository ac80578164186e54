"""The judges of the built-in games. Each game's opponent names its own as `judge_type`."""
