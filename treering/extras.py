"""The optional dependencies, and what to tell someone who lacks one."""

from importlib.util import find_spec

MODULES = {"rl": ("numpy", "gymnasium", "pettingzoo"), "mcp": ("mcp",)}
"""What each extra of `pyproject.toml` installs."""


def require_extra(extra: str, needed_by: str) -> None:
    """Raise `ModuleNotFoundError`, with the command that mends it, unless the extra is installed."""
    for module in MODULES[extra]:
        if find_spec(module) is None:
            advice = f"run `pip install '.[{extra}]'` in Treering's folder"
            raise ModuleNotFoundError(f"{needed_by} needs the extra `{extra}`: {advice}", name=module)
