import logging

import pytest

from service import key_files
from service.key_files import KeyFile, read_keys

KEY, OTHER = "0123456789abcdef0123", "fedcba9876543210fedc"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "keys").write_bytes(text.encode(encoding))
        return read_keys(tmp_path / "keys")

    return read


@pytest.mark.parametrize("comment", ["  # backend, ops", "\t#backend,ops", "# backend, ops", ", # ops"])
def test_a_comment_after_a_key_is_a_comment(read, comment):
    assert read(f"# a, b\n  #c\n{KEY}{comment}\n") == ((KEY,), ())


@pytest.mark.parametrize("key", [f"{KEY}==", f"a#{KEY}", f"{KEY}#", f"x={KEY}", f"two {KEY}", f"clé{KEY}"])
def test_a_key_with_odd_characters_works_whole_and_no_part_of_it_does(read, key):
    assert read(f"{key}, {OTHER}").keys == (key, OTHER)
    assert read(f"{key}  # ops").keys == (key,)


@pytest.mark.parametrize(
    "line",
    ['"{},{}"', "'{}', '{}'  # ops", "TREERING_API_KEYS={},{}", 'export TREERING_ADMIN_KEYS="{}, {}"'],
)
def test_quotes_and_our_own_variables_are_read_as_they_were_meant(read, line):
    keys, warnings = read(line.format(KEY, OTHER))
    assert (keys[:2], warnings) == ((KEY, OTHER), ())
    assert all(KEY in key or OTHER in key for key in keys)


def test_a_key_in_quotes_still_works_with_them(read):
    assert f'"{KEY}"' in read(f'"{KEY}"').keys


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_is_read(read, encoding):
    assert read(f"# clé\r\n{KEY}\r\n{OTHER}\r\n", encoding) == ((KEY, OTHER), ())


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        (f"BACKEND={KEY}", "NAME=key"),
        (f"backend: {KEY}", "a space"),
        (f"{KEY}\u200b", "invisible"),
        (f'["{KEY}"]', "punctuation"),
        ("acorn", "could be guessed"),
    ],
)
def test_a_doubtful_line_is_named_by_its_number_and_not_quoted(read, line, doubt):
    (warning,) = read(f"{OTHER}\n\n{line}\n").warnings
    assert warning.startswith("line 3: ")
    assert doubt in warning
    assert KEY not in warning


def test_a_change_is_warned_of_once_and_a_missing_file_keeps_its_keys(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(key_files, "_FRESH_SECONDS", 0)
    (path := tmp_path / "keys").write_text(KEY)
    file = KeyFile(str(path))
    path.write_text("acorn")
    assert file.keys() == file.keys() == ("acorn",)
    path.unlink()
    assert file.keys() == ("acorn",)
    assert [record.levelno for record in caplog.records] == [logging.WARNING, logging.ERROR]
