"""PettingZoo environments for the built-in games, and their encodings. It needs the extra `rl`."""

from treering.extras import require_extra

require_extra("rl", "treering.pettingzoo")

from treering.pettingzoo.encodings import Encoding, Field  # noqa: E402
from treering.pettingzoo.environment import Environment, env  # noqa: E402
from treering.pettingzoo.games import encoding  # noqa: E402

__all__ = ["Encoding", "Environment", "Field", "encoding", "env"]
