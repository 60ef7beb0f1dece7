"""A game session's own deeds. They change no sheet, so a campaign typed right leaves them out."""

from dataclasses import dataclass

from tests.properties.kinds.act import Act


@dataclass(frozen=True)
class SessionAct(Act):
    author: str
    parties = (None,)

    def arguments(self):
        return ()

    def play(self, world):
        return ()

    def typed_right(self, world):
        return []


class SessionStart(SessionAct):
    command, starts_a_session = "session start", True


class SessionEnd(SessionAct):
    command = "session end"
