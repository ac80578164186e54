import json

import pytest
from click.testing import CliRunner

from cli.main import main
from treering.games import KINDS


def run(*arguments, data=None):
    return CliRunner().invoke(main, ["pack", *arguments], input=data)


def check(pack, *flags):
    return run("check", "-", *flags, data=pack if isinstance(pack, bytes) else json.dumps(pack))


@pytest.fixture
def pack():
    return json.loads(run("show", "mariposas").stdout)


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in KINDS for name in KINDS[kind].packs])
def test_a_built_in_pack_that_is_shown_passes_the_check(kind, name):
    checked = check(run("show", kind, name).stdout_bytes)
    assert (checked.exit_code, checked.output.split(" pack")[0]) == (
        0,
        f"{name} is a sound {KINDS[kind].title}",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_as_editors_save_it_loads_the_same(pack, encoding, tmp_path):
    pack["cities"][0]["name"] = {"en": "ウィニペグ", "fr": "Віннипег"}
    text = json.dumps(pack, indent=8, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "my pack.json").write_bytes(text.encode(encoding))
    assert run("check", str(tmp_path / "my pack.json")).output == (
        "monarch-1 is a sound Mariposas pack for 2 to 5 seats.\n"
    )


def test_each_fault_is_listed_with_its_path_in_the_file(pack):
    pack["die"][0] = "rose"
    pack["spring"]["goals"][0]["lines"][0]["where"] = {"north_of": "paris"}
    checked = check(pack)
    assert checked.exit_code == 1
    assert checked.stdout.splitlines() == [
        "/die/0: 'rose' is no flower, nor 'any'",
        "/spring/goals/0/lines/0/where/north_of: there is no city 'paris' (in 'The first push')",
    ]


def test_every_fault_of_shape_is_listed_at_once_as_a_server_lists_them(pack):
    pack["flowers"][0]["color"] = pack["flowers"][0].pop("colour")
    pack["hand"] = "two"
    paths = {line.split(":")[0] for line in check(pack).stdout.splitlines()}
    assert paths == {"/flowers/0/color", "/flowers/0/colour", "/hand"}


def test_a_value_of_the_wrong_form_is_told_the_right_one(pack):
    pack["id"], pack["hand"], pack["name"]["en"] = "My pack", 2.0, "Two\nlines"
    pack["flowers"][0] |= {"colour": "red", "letter": "é"}
    assert sorted(check(pack).stdout.splitlines()) == [
        "/flowers/0/colour: Must be a colour such as `#f08a24`. (in 'aster')",
        "/flowers/0/letter: Must be one small letter, a to z. (in 'aster')",
        "/hand: Must be an integer, with no quotes and no decimal point.",
        "/id: Must be made of a to z, 0 to 9, `_` and `-`, and start with a letter or digit.",
        "/name/en: Must be one line, with no tab or other control character.",
    ]


def test_a_list_of_faults_that_is_cut_short_says_so(pack):
    assert "at least 200 faults" in check(pack | {f"extra{n}": n for n in range(300)}).stderr


def test_a_fault_that_depends_on_the_seats_says_so(pack):
    pack["autumn"]["turns"] = 8
    assert check(pack).stdout.endswith("there are 36 (with 5 seats)\n")
    assert check(pack, "--seats", "4").exit_code == 0
    assert "takes 2 to 5 seats" in check(pack, "--seats", "9").stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "line 1, column 1"),
        (b'{"kind": "mariposas",\n}', "line 2, column 1"),
        (b" \n", "it is empty"),
        (b'{"die": [1, 2,]}', "comma before"),
        (b"// mine\n{}", "line 1, column 1: JSON has no comments"),
        (b"{'kind': 'mariposas'}", "straight double quotes"),
        (b"```json\n{}\n```", "Markdown fence"),
        (b'"monarch-1"', "a pack is a JSON object"),
        (b'{"kind": ["mariposas"]}', "/kind: a pack says which game"),
        (b'{"kind": "solstice"}', "/kind: a pack says which game"),
        (b'{"kind": "mariposas"}', "/format: Missing data for required field"),
        (b'{"kind": "mariposas", "\\u001b[2J": 1}', "/\\x1b[2J: Unknown field"),
        (b'{"kind": "caf\xe9"}', "save it as UTF-8"),
        pytest.param(b" " * 9_000_000, "at most 256 KiB", id="huge"),
    ],
)
def test_a_file_that_is_no_pack_is_refused_with_the_cause(data, cause):
    checked = check(data)
    assert checked.exit_code == 1
    assert cause in checked.output
