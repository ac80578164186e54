"""Making players, signing them in, and handing out and ending their tokens."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from service.clock import now
from service.games.access import Caller
from service.idempotency import IdempotencyRecord, IdempotentRequest, token_factory
from service.refusals import NotFound, Unauthorized, Unavailable
from service.storage.player_records import Player, PlayerToken
from service.storage.redis.player_games import PlayerGames
from service.storage.redis.players import PlayerStore
from service.tokens import PLAYER_PREFIX, TokenFactory, digest, new_id
from treering.games.refusals import Reason
from treering.table.refusals import Forbidden

MOST_TOKENS = 100

_MOST_TRIES = 200


class Grant(NamedTuple):
    """A new token, and whose it is."""

    player: Player
    token_id: str
    token: str
    created: bool
    """Whether the request made the player too."""


def no_such_player() -> NotFound:
    return NotFound(Reason("there is no such player", fr="ce joueur n’existe pas"))


def not_a_players_token() -> Unauthorized:
    return Unauthorized(
        Reason(
            "send a token of this player that has not been ended, as `Authorization: Bearer <token>`",
            fr="il faut un jeton de ce joueur qui soit encore valable",
        )
    )


class Players:
    def __init__(self, store: PlayerStore, player_games: PlayerGames) -> None:
        self._store = store
        self._player_games = player_games

    def get(self, player_id: str) -> Player:
        player = self._store.find(player_id)
        if player is None:
            raise no_such_player()
        return player

    def owned(self, player_id: str, caller: Caller) -> Player:
        """Return the player if the caller is that player or an admin, and otherwise refuse."""
        player = self.get(player_id)
        # A token that comes with an admin key must be right too, since it then counts as one that works.
        if not (caller.admin and caller.token_hash is None) and not player.token_with(caller.token_hash):
            raise not_a_players_token()
        return player

    def sign_in(self, name: str, external_id: str | None, idempotent: IdempotentRequest | None) -> Grant:
        """Make a player, unless one has this `external_id`, and give them a token."""
        candidate, tokens = self._plan(idempotent)
        for _ in range(_MOST_TRIES):
            player_id = self._store.reserve_id(external_id, candidate) if external_id else candidate
            old = self._store.find(player_id)
            if old is None and self._store.is_deleted(player_id):
                if external_id:
                    self._store.release_id(external_id, player_id)
                if player_id == candidate:
                    raise no_such_player()
                continue
            player = old or Player(id=player_id, name=name, created_at=now(), external_id=external_id)
            if grant := self._grant(old, player, tokens, idempotent, signed_in=external_id is not None):
                return grant
        raise _too_busy()

    def add_token(self, player: Player, name: str | None, idempotent: IdempotentRequest | None) -> Grant:
        _, tokens = self._plan(idempotent)
        for _ in range(_MOST_TRIES):
            if grant := self._grant(player, player, tokens, idempotent, name=name):
                return grant
            player = self.get(player.id)
        raise _too_busy()

    def end_token(self, player: Player, token_id: str) -> None:
        def without_it(player: Player) -> Player:
            kept = tuple(token for token in player.tokens if token.id != token_id)
            if kept == player.tokens:
                raise NotFound(Reason("this player has no such token", fr="cet appareil n’est plus associé"))
            return replace(player, tokens=kept)

        self._update(player, without_it)
        self._cut_off(player.id)

    def rename(self, player: Player, name: str) -> Player:
        return self._update(player, lambda player: replace(player, name=name))

    def delete(self, player: Player) -> None:
        """End the tokens and free the `external_id` now. A job takes the player out of their games."""
        self._store.begin_deletion(player.id)
        self._store.erase(player.id)
        self._cut_off(player.id)

    def _plan(self, idempotent: IdempotentRequest | None) -> tuple[str, TokenFactory]:
        """Return the id for a new player and the maker of the token, which are the same for each retry."""
        candidate, tokens = new_id(), token_factory(idempotent)
        if idempotent is None:
            return candidate, tokens
        _, record = idempotent.record(now(), candidate, salt=tokens.salt)
        first: IdempotencyRecord = (
            idempotent.first_attempt(self._store.reserve_request(idempotent.id, record)) or record
        )
        return first.subject, tokens.with_salt(first.salt)

    def _grant(
        self,
        old: Player | None,
        player: Player,
        tokens: TokenFactory,
        idempotent: IdempotentRequest | None,
        *,
        name: str | None = None,
        signed_in: bool = False,
    ) -> Grant | None:
        """Store `player` with one more token. None if the stored one is no longer `old`."""
        token_id, token = tokens.id("token"), tokens.token(f"{PLAYER_PREFIX}{player.id}")
        if idempotent and (outcome := self._store.outcome_of(player.id, idempotent.id)):
            # A retry that raced this one may have just stored the player, with its own time.
            return Grant(old or self.get(player.id), token_id, token, outcome == "created")
        kept = _with_room(player.tokens)
        new = replace(player, tokens=(*kept, PlayerToken(token_id, digest(token), now(), name, signed_in)))
        request = (idempotent.id, "granted" if old else "created") if idempotent else None
        if not self._store.compare_and_set(old, new, request):
            return None
        if kept != player.tokens:
            self._cut_off(player.id)
        return Grant(new, token_id, token, old is None)

    def _update(self, player: Player, change: Callable[[Player], Player]) -> Player:
        for _ in range(_MOST_TRIES):
            if self._store.compare_and_set(player, changed := change(player)):
                return changed
            player = self.get(player.id)
        raise _too_busy()

    def _cut_off(self, player_id: str) -> None:
        """Wake the player's streams and long polls, so that those of an ended token end now."""
        entries = [*self._player_games.entries(player_id, "seated")]
        entries += self._player_games.entries(player_id, "challenged")
        self._player_games.wake(player_id, {entry.game_id for entry in entries})


def _with_room(tokens: tuple[PlayerToken, ...]) -> tuple[PlayerToken, ...]:
    """Return the tokens to keep beside a new one. Only one that an app can get again gives way."""
    if len(tokens) < MOST_TOKENS:
        return tokens
    oldest = next((token for token in tokens if token.signed_in), None)
    if oldest is None:
        raise Forbidden(
            Reason(
                f"a player may have {MOST_TOKENS} tokens; end one first",
                fr=f"un joueur peut avoir {MOST_TOKENS} appareils ; retirez-en un d’abord",
            )
        )
    return tuple(token for token in tokens if token is not oldest)


def _too_busy() -> Unavailable:
    return Unavailable(
        Reason(
            "this player is changing too fast to take the request; try again",
            fr="ce joueur change trop vite ; réessayez",
        )
    )
