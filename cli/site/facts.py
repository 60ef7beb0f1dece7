"""The facts on the sheets of one page. Few change between sessions, so each is written into the page only once."""

from collections.abc import Callable, Iterable

from markupsafe import Markup

from projections.basics.layout import Fact, Gauge
from projections.views.portraits import Account, Portrait


class DrawnFacts:
    def __init__(self, draw: Callable[[str, Fact | Gauge, Account | None, int], Markup]) -> None:
        """`draw` is a macro. It takes the kind of fact, the fact, its account and its number on the page."""
        self._draw = draw
        self._numbers: dict[tuple[str, Fact | Gauge, Account | None], int] = {}

    def of(self, portrait: Portrait, is_past: bool) -> Callable[[str, Iterable[Fact | Gauge]], Markup]:
        """A past sheet only points to a fact that the page has already, and `stepper.js` fills it in."""
        numbers, account_of = self._numbers, portrait.accounts.get

        def drawn(kind: str, fact: Fact | Gauge) -> str:
            count, key = len(numbers), (kind, fact, account_of(fact.field or ""))
            number = numbers.setdefault(key, count)
            return f'<div data-same="{number}"></div>' if is_past and number < count else self._draw(*key, number)

        return lambda kind, facts: Markup("".join([drawn(kind, each) for each in facts]))
