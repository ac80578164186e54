"""The games that this process can play: the built-in ones, and every plugin."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from threading import RLock

from treering.games import plugins
from treering.games.declarations import check_declarations, pascal_case
from treering.games.plugins import PluginError
from treering.games.protocol import AnyRules


class Registry(Mapping[str, type[AnyRules]]):
    """Rules by their kind. Nothing is imported until it is asked for.

    Plugins are looked for only when the kinds are listed, or one is wanted that is not built in. Either may
    then raise `PluginError`.
    """

    def __init__(self, **built_in: str) -> None:
        self.built_in = built_in
        self._loaded: dict[str, type[AnyRules]] = {}
        self._plugin_kinds: list[str] = []
        self._lock = RLock()
        self._searching = self._searched = False

    def __getitem__(self, kind: str) -> type[AnyRules]:
        if kind not in self._loaded:
            if kind in self.built_in:
                self._loaded[kind] = resolve_name(self.built_in[kind])
            else:
                self.load_plugins()
        return self._loaded[kind]

    def __iter__(self) -> Iterator[str]:
        self.load_plugins()
        return iter([*self.built_in, *self._plugin_kinds])

    def __len__(self) -> int:
        return len(list(iter(self)))

    def plugins(self) -> list[type[AnyRules]]:
        """The games that are not built in."""
        self.load_plugins()
        return [self._loaded[kind] for kind in self._plugin_kinds]

    def register(self, rules: type[AnyRules]) -> None:
        """Add a game, or raise `PluginError`. A class that was defined again replaces its former self."""
        check_declarations(rules)
        with self._lock:
            for kind in [*self.built_in, *self._plugin_kinds]:
                if pascal_case(kind) == pascal_case(rules.kind) and not self._holds(kind, rules):
                    holder = "a built-in game" if kind in self.built_in else plugins.name_of(self[kind])
                    fault = f"the kind {kind!r} belongs to {holder}; choose another `kind`"
                    raise PluginError(f"{plugins.name_of(rules)}: {fault}")
            if rules.kind not in (*self.built_in, *self._plugin_kinds):
                self._plugin_kinds.append(rules.kind)
            self._loaded[rules.kind] = rules

    def unregister(self, kind: str) -> None:
        with self._lock:
            self._plugin_kinds.remove(kind)
            del self._loaded[kind]

    def load_plugins(self) -> None:
        """Register the games of installed packages, and those that `TREERING_RULES` names."""
        if self._searched:
            return
        with self._lock:
            if self._searched or self._searching:  # A plugin may list the kinds as it is imported.
                return
            self._searching = True
            try:
                for rules in [*plugins.installed(), *plugins.named_in_environment()]:
                    self.register(rules)
                self._searched = True
            finally:
                self._searching = False

    def _holds(self, kind: str, rules: type[AnyRules]) -> bool:
        return kind == rules.kind and plugins.name_of(self[kind]) == plugins.name_of(rules)
