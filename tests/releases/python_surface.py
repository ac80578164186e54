"""The surface of the library, the MCP tools, the commands and the settings. See `surface.py`.

As a script it prints them, which is how the recorder reads a release's.
"""

import asyncio
import inspect
import json
import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import is_typeddict

import click

import treering
from cli.main import main

_PROTOCOLS = {"__enter__", "__exit__", "__iter__"}


def library():
    examples = _examples()
    surface = {}
    for name in treering.__all__:
        subject, value = f"treering.{name}", getattr(treering, name)
        if is_typeddict(value):
            surface[subject] = [f"has {key}" for key in value.__annotations__]
        elif inspect.isclass(value) and value.__module__.startswith("treering"):
            surface[subject] = [*_bases(value), *signature(value)]
            example = examples.get(name, value)
            for member in dir(example):
                if not member.startswith("_") or member in _PROTOCOLS:
                    surface[f"{subject}.{member}"] = _member(getattr(example, member))
            for inherited in dir(OSError) if issubclass(value, Exception) else ():
                surface.pop(f"{subject}.{inherited}", None)
        else:
            surface[subject] = signature(value) if inspect.isfunction(value) else []
    return surface | package("treering.sdk") | package("treering.pettingzoo")


def package(path):
    """What users import from a public package, override and call. An older release may not have it."""
    if not find_spec(path):
        return {}
    module, surface = import_module(path), {}
    for name in module.__all__:
        subject, value = f"{path}.{name}", getattr(module, name)
        ours = getattr(value, "__module__", "").startswith("treering") and callable(value)
        surface[subject] = signature(value) if ours else []
        for member in dir(value) if ours and inspect.isclass(value) else ():
            if not member.startswith("_") and inspect.isfunction(method := getattr(value, member)):
                surface[f"{subject}.{member}"] = signature(method)
        surface[subject] += [
            f"requires {method}" for method in sorted(getattr(value, "__abstractmethods__", ()))
        ]
    return surface


def mcp_tools():
    if not find_spec("treering.mcp"):
        return {}
    with treering.Client() as client:  # Listing the tools asks it nothing, and reads no folder.
        tools = asyncio.run(import_module("treering.mcp.server").build_server(client, Path()).list_tools())
    return {
        f"MCP tool {tool.name}": [
            *(f"takes {name}" for name in tool.input_schema["properties"]),
            *(f"requires {name}" for name in tool.input_schema.get("required", ())),
        ]
        for tool in tools
    }


def _examples():
    """An instance of each class, since attributes that are set in `__init__` are public too."""
    with treering.Client() as client:  # It is never asked anything.
        remote = {"Client": client, "RemoteGame": client.game("id"), "RemoteBot": client.bot("id", "token")}
    problem = treering.Problem(404, "not_found", "there is no such game")
    return remote | {"Game": treering.Game("photosynthesis"), "Problem": problem}


def _bases(cls):
    public = (base for base in cls.__mro__[1:] if base.__module__ == "builtins" or _is_exported(base))
    return [f"is a {base.__name__}" for base in public]


def _is_exported(cls):
    return any(getattr(treering, name) is cls for name in treering.__all__)


def _member(value):
    return ["is a method", *signature(value)] if callable(value) else ["is an attribute"]


def signature(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # It is built in.
        return []
    facts = []
    for position, parameter in enumerate(parameters, 1):
        name, kind = parameter.name, parameter.kind
        if kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            facts.append(f"takes any {kind.description} argument")
            continue
        if kind is not parameter.KEYWORD_ONLY:
            facts.append(f"argument {position} is {name}")
        if kind is not parameter.POSITIONAL_ONLY:
            facts.append(f"takes {name}")
        required = parameter.default is parameter.empty
        facts.append(f"requires {name}" if required else f"{name} defaults to {parameter.default!r}")
    return facts


def commands(command=main, name="treering"):
    context = click.Context(command)
    surface = {name: []}
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    for parameter in command.params:
        is_argument = parameter in arguments
        spellings = [*parameter.opts, *parameter.secondary_opts]
        spellings = [f"argument {arguments.index(parameter) + 1}"] if is_argument else spellings
        surface |= {f"{name} {spelling}": _parameter(parameter) for spelling in spellings}
        if parameter.required:
            surface[name].append(f"requires {spellings[0]}")
    for child in command.list_commands(context) if isinstance(command, click.Group) else ():
        surface |= commands(command.get_command(context, child), f"{name} {child}")
    return surface


def _parameter(parameter):
    facts = ["is a switch" if getattr(parameter, "is_flag", False) else "takes a value"]
    facts += [f"may be {choice}" for choice in getattr(parameter.type, "choices", ())]
    if parameter.multiple or parameter.nargs == -1:
        facts.append("may be repeated")
    if parameter.envvar:
        facts.append(f"is also {parameter.envvar}")
    if isinstance(parameter.default, str | int | float) and parameter.default is not False:
        facts.append(f"defaults to {parameter.default!r}")
    return facts


def settings():
    """The variables in the manual's tables, which the suite checks against the server's own."""
    manual = (Path(treering.__file__).parents[1] / "docs" / "running.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(--[\w-]+)` \| `(TREERING_\w+)` \| (?:`([^`]+)` \|)?", manual, re.MULTILINE)
    return {
        name: [f"is also {flag}", *[f"defaults to {default}"] * bool(default)] for flag, name, default in rows
    }


if __name__ == "__main__":
    print(json.dumps(library() | mcp_tools() | commands() | settings()))
