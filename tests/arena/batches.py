import json

from click.testing import CliRunner

from cli.arena import arena


def run(kind, seats, *flags, games=2):
    """`treering arena` in this process."""
    arguments = [kind, *(f"--seat={seat}" for seat in seats), f"--games={games}", "--jobs=1", "--seed=1"]
    return CliRunner().invoke(arena, [*arguments, *map(str, flags)], catch_exceptions=False)


def results(kind, seats, *flags, games=2):
    ran = run(kind, seats, "--json", *flags, games=games)
    assert ran.exit_code == 0, ran.output
    return json.loads(ran.stdout)


def saved(folder):
    """The events of each export in a folder."""
    return [list(map(json.loads, file.read_bytes().splitlines()[1:])) for file in sorted(folder.iterdir())]
