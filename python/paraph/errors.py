"""What Paraph raises. A file that cannot be opened or written raises the usual OSError instead."""

from collections.abc import Iterable


class ParaphError(ValueError):
    """The base of the others."""


class InputError(ParaphError):
    """A file or an array is not a valid sample, series or manifest."""


class UnusableError(ParaphError):
    """The input is valid, but the method cannot work with it."""


class EnrollmentError(ParaphError):
    """The samples would make an unsafe template.

    `indices` holds the positions of those at fault, and is empty if it is the set as a whole.
    """

    def __init__(self, message: str, indices: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.indices = tuple(indices)


class TemplateError(ParaphError):
    """The bytes are not a template that this version can open."""


class SettingError(ParaphError):
    """An option has a value that makes no sense."""
