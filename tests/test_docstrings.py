"""The examples in the library's docstrings run, and give what they show."""

import ast
import doctest
from importlib import import_module
from pathlib import Path

import pytest

import treering

LIBRARY = Path(treering.__file__).parent
FILES = sorted(file for file in LIBRARY.rglob("*.py") if ">>> " in file.read_text(encoding="utf-8"))


def test_there_are_examples():
    assert {"game.py", "wire.py"} <= {file.name for file in FILES}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.relative_to(LIBRARY).as_posix())
def test_the_examples_hold(file):
    name = ".".join(file.relative_to(LIBRARY.parent).with_suffix("").parts).removesuffix(".__init__")
    parser, runner = doctest.DocTestParser(), doctest.DocTestRunner()
    # Read from the source, since `doctest.testmod` does not see the docstring of a constant.
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Expr) and isinstance(text := getattr(node.value, "value", None), str):
            runner.run(parser.get_doctest(text, vars(import_module(name)), name, str(file), node.lineno - 1))
    assert (runner.failures, runner.tries > 0) == (0, True)
