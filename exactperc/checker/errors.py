"""The one family of errors."""


class Error(Exception):
    """Anything that exactperc raises on purpose."""


class BadInput(Error, ValueError):
    """The input cannot be used. The message names the place and the cure."""


class Rejected(Error):
    """A certificate, trace or proof does not show what it claims."""


class Undecided(Error):
    """A search reached its limit without an answer."""


def require(condition: bool, reason: str) -> None:
    if not condition:
        raise Rejected(reason)
