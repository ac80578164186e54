from tests.workers.conftest import idle

__all__ = ["idle"]
