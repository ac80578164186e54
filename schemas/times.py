"""`Timestamp`: a time in a query, in any form that names one moment."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any

from marshmallow import fields

_WANTED = "Must be a date and a time with its zone, such as 2026-06-01T12:00:00Z."
_MAX_LENGTH = 200
_MONTHS = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER".split()  # noqa: SIM905

_YEAR = r"(?P<year>\d{4})"
_DAY = r"(?P<day>\d\d?)"
_MONTH_NAME = rf"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _MONTHS)})"
_WEEKDAY = r"(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? +)?"
_FRACTION = r"(?:[.,](?P<fraction>\d+))?"
_CLOCK = rf"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d){_FRACTION})?(?: ?(?P<half>[AP])M)?"
_UTC = r"(?:Z|UTC?|GMT)"
# An unescaped `+` in a query string arrives as a space. A name such as CST could be several zones.
_ZONE = (
    rf" *(?:{_UTC}?(?P<sign>[-+ ])(?P<hours>\d\d|\d(?!\d))"
    rf"(?::?(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d))?)?|{_UTC})"
)
# What follows the offset adds nothing: `[Asia/Tokyo]`, `(Japan Standard Time)`, or Go's `JST m=+0.01`.
_REMARK = r"(?:(?:\[[^\]]*\])+| \(.*\)|(?: [A-Z]{2,5}| [-+ ]\d{2,4})?(?: [A-Z_]+/\S+)?(?: M=[-+ ][\d.]+)?)"

_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        rf"{_YEAR}[-/](?P<month>\d\d?)[-/]{_DAY}[T_ ]{_CLOCK}{_ZONE}{_REMARK}",  # RFC 3339 and its like
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)T(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)?{_FRACTION}{_ZONE}",
        rf"{_WEEKDAY}{_DAY}[ /-]{_MONTH_NAME}[ /-]{_YEAR},?[ :]{_CLOCK}{_ZONE}{_REMARK}",  # HTTP and mail
        rf"{_WEEKDAY}{_MONTH_NAME} +{_DAY},? {_YEAR},? (?:AT )?{_CLOCK}{_ZONE}{_REMARK}",  # JavaScript
        rf"{_WEEKDAY}{_MONTH_NAME} +{_DAY} {_CLOCK}{_ZONE} {_YEAR}",  # `date` and Java
        rf"{_WEEKDAY}{_MONTH_NAME} +{_DAY} {_CLOCK} {_YEAR}{_ZONE}",  # git
    )
]
# Unix time, in anything from seconds to nanoseconds. From 2001 to 2286, its length says which.
_UNIX_TIME = re.compile(r"([1-9][0-9]{9})((?:[0-9]{3}){0,3})(?:\.([0-9]+))?")


class Timestamp(fields.AwareDateTime):
    """RFC 3339, and whatever else common languages print, provided that it says its offset from UTC."""

    default_error_messages = {"invalid": _WANTED}  # noqa: RUF012

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> datetime:
        if isinstance(value, str) and len(value) <= _MAX_LENGTH:
            with suppress(ValueError, OverflowError):
                return _read(_tidied(value))
        raise self.make_error("invalid")


def _tidied(text: str) -> str:
    return re.sub(r"\s", " ", text).strip(' "').replace("\N{MINUS SIGN}", "-").upper()


def _read(text: str) -> datetime:
    if unix := _UNIX_TIME.fullmatch(text):
        microseconds = Decimal(f"{unix[1]}.{unix[2]}{unix[3] or ''}0") * 10**6
        return datetime.fromtimestamp(0, UTC) + timedelta(microseconds=int(microseconds))
    for form in _FORMS:
        if found := form.fullmatch(text):
            return _moment({name: part for name, part in found.groupdict().items() if part})
    moment = datetime.fromisoformat(re.sub(r" (\d\d:\d\d)$", r"+\1", text))  # The rest of ISO 8601.
    if moment.tzinfo is None:
        raise ValueError("there is no zone")
    return moment


def _moment(parts: dict[str, str]) -> datetime:
    def number(name: str) -> int:
        return int(parts.get(name, 0))

    offset = timedelta(hours=number("hours"), minutes=number("minutes"), seconds=number("seconds"))
    zone = timezone(-offset if parts.get("sign") == "-" else offset)
    month = parts["month"]
    month_number = int(month) if month.isdigit() else [name[:3] for name in _MONTHS].index(month[:3]) + 1
    day = datetime(number("year"), month_number, number("day"), tzinfo=zone)

    hour, minute, second = number("hour"), number("minute"), number("second")
    microsecond = int(parts.get("fraction", "")[:6].ljust(6, "0"))
    if "half" in parts:
        if not 1 <= hour <= 12:
            raise ValueError("there is no such hour")
        hour = hour % 12 + 12 * (parts["half"] == "P")
    if (hour, minute, second, microsecond) == (24, 0, 0, 0):
        return day + timedelta(days=1)
    if second == 60:  # A leap second, which Unix time does not count.
        second, microsecond = 59, 999_999
    return day.replace(hour=hour, minute=minute, second=second, microsecond=microsecond)
