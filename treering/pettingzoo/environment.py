"""A game as a PettingZoo AEC environment."""

import random
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from msgspec.structs import replace
from pettingzoo import AECEnv

from treering.arguments import integer
from treering.games.records import Move, plain
from treering.games.refusals import Fault, IllegalMove, InvalidRequest, Refusal
from treering.games.result import Result
from treering.games.viewer import Viewer
from treering.offline.game import Game, game_around
from treering.offline.order import Ask, OrderOfPlay
from treering.offline.playthrough import Playthrough
from treering.offline.starting import setup_for
from treering.pettingzoo.encodings import AnyEncoding, Observation
from treering.pettingzoo.games import encoding_of
from treering.table.commands import seed_bytes
from treering.table.events import GameCreated
from treering.table.refusals import GameNotRunning

RenderMode = Literal["ansi", "human"]
MAX_STEPS = 100_000
"""Agents can keep some games going for ever, such as Solstice if nobody plays a card."""


def env(
    kind: str,
    seats: int = 2,
    options: Mapping[str, Any] | None = None,
    *,
    version: int | None = None,
    max_steps: int = MAX_STEPS,
    render_mode: RenderMode | None = None,
) -> "Environment":
    """An environment for a built-in game. With `version`, any other version of its encoding is refused."""
    setup = setup_for(kind, seats, options)
    encoding_of(setup, version)
    if integer(max_steps, "max_steps") < 1:
        raise InvalidRequest(Fault("/max_steps", "must be at least 1"))
    if render_mode not in (None, "ansi", "human"):
        raise InvalidRequest(Fault("/render_mode", "choose ansi, human or None"))
    return Environment(setup, max_steps, render_mode)


class Environment(AECEnv[str, Observation, Any]):
    """The agents are `seat_0`, `seat_1` and so on. A refused action raises `Refusal` and changes nothing."""

    def __init__(self, setup: GameCreated, max_steps: int, render_mode: RenderMode | None) -> None:
        self._setup, self._max_steps, self.render_mode = setup, max_steps, render_mode
        self.encoding: AnyEncoding = encoding_of(setup)
        self.metadata = {
            "name": self.encoding.name,
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"seat_{seat}" for seat in range(len(setup.seats))]
        self.agents = []
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(self.encoding.actions) for agent in self.possible_agents}
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._seeds: random.Random | None = None
        self._game: Playthrough | None = None
        self._ask: Ask | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """A copy of the game as it stands, secrets included: to export it, or to ask a built-in AI."""
        return game_around(self._started().copy())

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. A `seed` deals as it does in `Game`, and also settles the games that follow."""
        if seed is not None:
            seed = integer(seed, "seed")
            self._seeds = random.Random(seed)
        elif self._seeds is None:
            self._seeds = random.Random(random.getrandbits(64))
        deal = self._seeds.randbytes(16) if seed is None else seed_bytes(seed)
        self._game = Playthrough.start(replace(self._setup, seeded=seed is not None), deal)
        self._order = OrderOfPlay(self._game, random.Random(self._seeds.getrandbits(64)))
        self._steps = 0
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._ask_next(self._game, declined=False)

    def observe(self, agent: str) -> Observation:
        """What this agent's seat can see. Only the agent that is being asked has actions in its mask."""
        game = self._started()
        if (seat := self._seats.get(agent)) is None:
            raise InvalidRequest(Fault("/agent", f"choose one of {', '.join(self.possible_agents)}"))
        moves: list[Move | None] = []
        if self._ask and self._ask.seat == seat:
            moves += game.rules.legal_moves(game.state, seat)
            if self._ask.optional:
                moves.append(None)
        view = game.rules.view(game.state, Viewer(seat))
        return self.encoding.encode(view, seat, self._setup.first_seat, moves)

    def step(self, action: Any) -> None:
        game, ask = self._started(), self._ask
        if not self.agents:
            raise GameNotRunning("the game has ended; call `reset` to start another")
        if ask is None:
            self._was_dead_step(action)
            return
        move = self.encoding.decode(action, ask.seat)
        try:
            if move is not None:
                game.play(ask.seat, move)
            elif not ask.optional:
                raise IllegalMove("only a move out of turn can be let go by")
        except Refusal as refusal:
            masked = f"action {action}, {plain(move) or 'passing'}, is masked for {self.agent_selection}"
            raise IllegalMove(f"{masked}: {refusal.detail}") from None
        self._steps += 1
        self._ask_next(game, declined=move is None)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as text, as a spectator sees it. In the mode `human` it is printed."""
        text = str(game_around(self._started()))
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """An environment holds nothing that needs closing."""

    def __getstate__(self) -> dict[str, Any]:
        # An encoding holds the rules, which cannot be pickled, and it follows from the set-up.
        return vars(self) | {"encoding": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, encoding=encoding_of(state["_setup"]))

    def _observation_space(self) -> spaces.Space[Any]:
        vector = spaces.Box(self.encoding.low, self.encoding.high, dtype=np.float32)
        mask = spaces.Box(0, 1, (self.encoding.actions,), np.int8)
        return spaces.Dict({"observation": vector, "action_mask": mask})

    def _started(self) -> Playthrough:
        if self._game is None:
            raise GameNotRunning("there is no game yet; call `reset` first")
        return self._game

    def _ask_next(self, game: Playthrough, declined: bool) -> None:
        self._ask = self._order.next(declined=declined)
        if self._ask is None:
            result = game.rules.result(game.state)
            assert result is not None, "a game in which nobody is to move has a result"
            self.rewards = dict(zip(self.agents, _rewards(result, game.rules.cooperative), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"result": plain(result)} for agent in self.agents}
        elif self._steps >= self._max_steps:
            self._ask, self.truncations = None, dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[self._ask.seat]


def _rewards(result: Result, cooperative: bool) -> list[float]:
    seats = range(len(result.scores))
    if len(result.winners) == len(seats) and not cooperative:
        return [0.0 for _ in seats]
    return [1.0 if seat in result.winners else -1.0 for seat in seats]
