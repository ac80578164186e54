import pytest

from service.webhooks.retry_after import retry_time
from tests.table.sitting import NOON


@pytest.mark.parametrize(
    ("header", "wait_ms"),
    [
        ("3", 3000),
        (" 1.5 ", 1500),
        ("Mon, 01 Jun 2026 12:00:30 GMT", 30_000),
        ("Monday, 01-Jun-26 12:00:30 GMT", 30_000),
        ("Mon Jun  1 12:00:30 2026", 30_000),
        ("86400", 3_600_000),
        ("9" * 400, 3_600_000),
    ],
)
def test_seconds_and_each_form_of_date_are_honoured_up_to_an_hour(header, wait_ms):
    assert retry_time(header, NOON) == NOON + wait_ms


@pytest.mark.parametrize("header", ["", "0", "-1", "soon", "nan", "Mon, 01 Jun 2026 11:00:00 GMT"])
def test_anything_else_is_passed_over(header):
    assert retry_time(header, NOON) is None
