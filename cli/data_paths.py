"""Where the data folder and its admin key are. Unlike the launcher, this works without POSIX."""

from pathlib import Path

from platformdirs import user_data_path

ADMIN_KEY_FILE = "admin.key"


def default_data_folder() -> Path:
    return user_data_path("treering")
