from tests.page.conftest import browser  # noqa: F401
