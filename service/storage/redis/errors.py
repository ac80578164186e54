"""Turns redis-py's errors into `StorageError` at the boundary of a store."""

import inspect
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, TypeVar

from redis.exceptions import OutOfMemoryError, RedisError

from service.storage.errors import StorageError, StorageFull

T = TypeVar("T")


def raises_storage_errors(store: type[T]) -> type[T]:
    """A class decorator: the public methods raise `StorageError` where redis-py raises its own."""
    for name, method in list(vars(store).items()):
        if inspect.isfunction(method) and not name.startswith("_"):
            wrap = _wrap_generator if inspect.isgeneratorfunction(method) else _wrap_function
            setattr(store, name, wraps(method)(wrap(method)))
    return store


def _wrap_function(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return method(*args, **kwargs)
        except RedisError as error:
            raise _translated(error) from error

    return call


def _wrap_generator(method: Callable[..., Iterator[Any]]) -> Callable[..., Any]:
    def iterate(*args: Any, **kwargs: Any) -> Iterator[Any]:
        try:
            yield from method(*args, **kwargs)
        except RedisError as error:
            raise _translated(error) from error

    return iterate


def _translated(error: RedisError) -> StorageError:
    return StorageFull(error) if isinstance(error, OutOfMemoryError) else StorageError(error)
