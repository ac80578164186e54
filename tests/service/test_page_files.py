import pytest

from tests.harness.api import refused


@pytest.mark.parametrize("path", ["/", "/play/any", "/replay/any", "/docs", "/static/logo.svg"])
def test_no_page_may_run_a_script_that_is_inline_or_from_elsewhere(api, path):
    policy = dict(
        part.split(maxsplit=1) for part in api.get(path).headers["content-security-policy"].split(";")
    )
    assert policy["default-src"] == "'self'"
    assert not [name for name in policy if name.startswith("script-src")]


def test_a_script_is_checked_for_changes_on_every_load(api):
    first = api.get("/static/main.js")
    assert first.headers["content-type"].startswith("text/javascript")
    assert first.headers["cache-control"] == "no-cache"
    assert api.get("/static/main.js", headers={"If-None-Match": first.headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    "path", ["/static/missing.js", "/static/kit", "/static/%2e%2e/page.py", "/docs/VERSION"]
)
def test_nothing_but_the_pages_files_is_served(api, path):
    refused(api.get(path), 404, "not_found")
