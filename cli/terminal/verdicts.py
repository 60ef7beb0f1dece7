"""A refusal that a command has worded itself, because no rule was broken."""

from collections.abc import Mapping
from typing import Any

from projections.basics.violations import Refused


class Verdict(Refused):
    def __init__(self, text: str, document: Mapping[str, Any]) -> None:
        super().__init__([])
        self.text, self.document = text, document

    def at(self, where: str) -> "Verdict":
        return Verdict(f"{where}: {self.text}", self.document)
