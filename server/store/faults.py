"""What clients and health checks are told when the store fails."""

from redis.exceptions import OutOfMemoryError, ReadOnlyError, RedisError, ResponseError

from rollbook.server.store.connection import Unreplicated


def trouble(error: RedisError | TimeoutError) -> str:
    """Say what is wrong with the store. Its own message may name hosts or data, so stays out."""
    said = str(error)
    if isinstance(error, OutOfMemoryError) or said.startswith("OOM"):
        return "The store is full"
    if isinstance(error, ReadOnlyError) or "readonly replica" in said or "READONLY" in said:
        return "The store is read-only"
    if isinstance(error, Unreplicated) or said.startswith("NOREPLICAS"):
        return "The store has too few replicas"
    if said.startswith("MISCONF"):
        return "The store cannot write to its disk"
    if isinstance(error, ResponseError):
        return "The store refused a request"
    return "The store does not answer"
