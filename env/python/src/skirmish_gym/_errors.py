from collections.abc import Iterator
from contextlib import contextmanager


class SkirmishError(Exception):
    """The base of this package's errors."""


class RequestError(SkirmishError):
    """The server refused a request. `code` is the protocol's; `env` is the game at fault for `illegal_action`."""

    def __init__(self, code: str, message: str, env: int | None = None) -> None:
        super().__init__(code, message, env)  # all of them, so that the error can be pickled out of a worker
        self.code, self.message, self.env = code, message, env

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]"


class ServerError(SkirmishError, ConnectionError):
    """The server could not be started or reached, died, or stopped answering. Its games are lost."""


class RosterWarning(UserWarning):
    """A roster holds names that will have no effect. There is a line for each."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Makes a failed import name the extra that would mend it."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f'{error}: install skirmish-gym with its "{extra}" extra, as in pip install "./env/python[{extra}]"'
        raise ModuleNotFoundError(message, name=error.name) from error
