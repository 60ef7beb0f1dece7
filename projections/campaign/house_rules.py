"""The kinds of value that a house rule can take."""

from attrs import frozen

from projections.rules import limits


@frozen
class WholeNumber:
    about: str
    least: int = 0
    most: int = limits.AMOUNT
    or_none: bool = False
    # The key of another rule that this one may not exceed.
    at_most_rule: str | None = None


@frozen
class Factor:
    about: str
    most: int = 100


@frozen
class Choice:
    about: str
    options: tuple[str, ...]


@frozen
class Switch:
    about: str


RuleKind = WholeNumber | Factor | Choice | Switch
