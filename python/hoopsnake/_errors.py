"""What the package raises. The messages are the program's."""


class Error(Exception):
    """The base of this package's exceptions. Two are equal if their types and arguments are."""

    def __str__(self) -> str:
        return str(self.args[0])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Error) and (type(self), self.args) == (type(other), other.args)

    def __hash__(self) -> int:
        return hash((type(self), self.args))


class InputError(Error, ValueError):
    """The input cannot be read, or asks for what cannot be. A place counts from 1."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        self.line = line
        self.column = column


class LimitError(Error):
    """The work was stopped. A count may have found `at_least` so many solutions by then."""

    def __init__(self, message: str, at_least: int = 0) -> None:
        super().__init__(message, at_least)
        self.at_least = at_least


class TimeLimitError(LimitError):
    """The `timeout` has passed."""


class MemoryLimitError(LimitError):
    """The work needs more memory than is available, or than `max_memory` allows."""


class InputWarning(UserWarning):
    """The input was read, but something in it is doubtful."""
