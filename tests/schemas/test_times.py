from datetime import UTC, datetime, timedelta

import pytest

from schemas.fields import load
from schemas.times import Timestamp
from treering.games.refusals import InvalidRequest

MOMENT = datetime(2026, 6, 1, 3, 4, 5, tzinfo=UTC)
PRINTED = {
    "RFC 3339": "2026-06-01T03:04:05Z",
    "RFC 3339, in lower case": "2026-06-01t03:04:05z",
    "RFC 3339, with an unknown zone": "2026-06-01T03:04:05-00:00",
    "RFC 9557 and Java's ZonedDateTime": "2026-06-01T12:04:05+09:00[Asia/Tokyo][u-ca=iso8601]",
    "ISO 8601, basic": "20260601T120405+0900",
    "ISO 8601, by week": "2026-W23-1T12:04:05+09:00",
    "ISO 8601, with a true minus": "2026-05-31T23:34:05\N{MINUS SIGN}03:30",
    "strftime": "2026-06-01T12:04:05+0900",
    "date -Ins": "2026-06-01T12:04:05,000000000+09:00",
    "date -u": "Mon Jun  1 03:04:05 AM UTC 2026",
    "date, in a zone without a name": "Mon Jun  1 06:04:05 +03 2026",
    "Python": "2026-06-01 12:04:05+09:00",
    "PostgreSQL": "2026-06-01 12:04:05+09",
    "Ruby": "2026-06-01 12:04:05 +0900",
    "Ruby and chrono, in UTC": "2026-06-01 03:04:05 UTC",
    "Rust's time": "2026-06-01 3:04:05.0 +00:00:00",
    "Go": "2026-06-01 12:04:05 +0900 JST m=+0.000012345",
    "Go, in a zone without a name": "2026-06-01 06:04:05 +0300 +03",
    "Elixir": "2026-06-01 05:04:05+02:00 CEST Europe/Paris",
    ".NET": "2026-06-01T12:04:05.0000000+09:00",
    "JavaScript": "Mon Jun 01 2026 12:04:05 GMT+0900 (日本標準時)",
    "JavaScript's Intl": "June 1, 2026 at 12:04:05\N{NARROW NO-BREAK SPACE}PM GMT+9",
    "JSON": '"2026-06-01T03:04:05.000Z"',
    "Java's Date": "Mon Jun 01 12:04:05 GMT+09:00 2026",
    "git": "Sun May 31 20:04:05 2026 -0700",
    "HTTP": "Mon, 01 Jun 2026 03:04:05 GMT",
    "mail": "Mon, 1 Jun 2026 08:34:05 +0530",
    "an access log": "01/Jun/2026:12:04:05 +0900",
    "Unix time": "1780283045",
    "Unix time, as a float": "1780283045.0",
    "Unix time, in milliseconds": "1780283045000",
    "Unix time, in nanoseconds": "1780283045000000000",
}


@pytest.mark.parametrize("text", PRINTED.values(), ids=PRINTED)
def test_a_time_is_read_as_it_is_printed_even_if_its_plus_arrives_as_a_space(text):
    assert load(Timestamp(), text) == load(Timestamp(), text.replace("+", " ")) == MOMENT


@pytest.mark.parametrize(
    ("text", "later"),
    [
        ("2026-06-01T03:04:05.123456789Z", 0.123456),
        ("1780283045120", 0.12),
        ("2026-06-01T12:04+09:00", -5),
        ("2026-06-01T03:04:60Z", 54.999999),
        ("2026-05-31T24:00:00-03:04", -5),
    ],
)
def test_fractions_leap_seconds_and_the_end_of_a_day(text, later):
    assert load(Timestamp(), text) == MOMENT + timedelta(seconds=later)


@pytest.mark.parametrize(
    "text",
    [
        *["", "noon", "2026", "20260601", "202606011200", "2026-06-01", "2026-06-01 09:00", "9" * 5000],
        *["2026-06-01T03:04:05", "Mon Jun  1 03:04:05 2026", "2026-06-01 03:04:05 CST"],
        *["6/1/2026 3:04:05 AM +00:00", "2026-06-01T03:04:05[Asia/Tokyo]", "2026-06-01 13:04:05 PM UTC"],
        *["2026-02-30T03:04:05Z", "2026-06-01T03:04:05+24:00", "9999-12-31T24:00:00Z", 1780283045],
    ],
    ids=lambda text: str(text)[:40],
)
def test_what_names_no_one_moment_is_refused_with_an_example(text):
    with pytest.raises(InvalidRequest, match="such as 2026-06-01T12:00:00Z"):
        load(Timestamp(), text)
