"""A ruling's error, apart from the rest so that catching it loads nothing."""


class VerdictError(Exception):
    """A ruling cannot be made as it was given. The message says why, and what would do."""


class Improbable(VerdictError):
    """The value may be a slip of the finger. The message asks whether it is meant."""
