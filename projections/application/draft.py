"""One command on its way to the log: what its handler decided, and the entries that this comes to."""

from ledger.entry import Entry
from ledger.errors import InputError, Word, Words
from ledger.events import Combat, Debut
from ledger.events.character import EffectAdded, EffectEnded, Hidden, Revealed
from projections.application.following import follow
from projections.application.writing import Writer
from projections.basics.advice import Command, Help, see
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances, Slot
from projections.engine.cursors import Cursors
from projections.engine.deeds import Advice, Decision, Deed, Result
from projections.engine.game import WrongGame
from projections.engine.situation import Situation
from projections.engine.streams import foe_name
from projections.engine.succession import Replaced
from projections.engine.timing import Timing

FIT_FOR_FOES = (Debut, Combat, EffectAdded, EffectEnded, Hidden, Revealed)


class Draft(Situation):
    def __init__(
        self,
        campaign: Campaign,
        cursors: Cursors,
        circumstances: Circumstances,
        slot: Slot | None,
        timing: Timing,
        *,
        batch: int,
        seq: int,
    ) -> None:
        super().__init__(campaign, cursors, circumstances, slot, timing, batch=batch, seq=seq)
        self.writer = Writer(campaign, circumstances, timing, batch, seq)
        self.notices: list[Words] = []
        self.advice: list[Words] = []
        self.outcome: object = None
        self.replaced: list[Replaced] = []
        self._unwritten: list[Deed] = []

    def decide(self, command: Command) -> None:
        if (handler := self.campaign.registry.handlers[type(command)]) is None:
            raise TypeError(f"{type(command).__name__} has no handler. Is its subject in a RULESET, or in assembly.py?")
        try:
            self.record(handler(self, command))
        except WrongGame as error:
            counterpart = error.game.counterparts.get(command.purpose or "")
            is_another = counterpart and not isinstance(command, counterpart)
            advice = (" Use ", counterpart, " instead.") if counterpart and is_another else see(Help())
            raise InputError(*error.words, *advice) from None

    def record(self, decision: Decision) -> None:
        for each in decision:
            if isinstance(each, Deed):
                _require_fit_for_foes(each)
                self._unwritten.append(each)
            elif isinstance(each, Result):
                self.outcome = each.value
            else:
                (self.advice if isinstance(each, Advice) else self.notices).append(each.words)

    def notify(self, *words: Word) -> None:
        self.notices.append(words)

    @property
    def entries(self) -> list[Entry]:
        """The entries so far. Deeds are written together, because pairing them with old deeds needs them all."""
        if not self._unwritten:
            return self.writer.entries
        deeds, self._unwritten, succession = self._unwritten, [], self._succession
        if not succession.candidates:
            for deed in deeds:
                self.writer.deed(deed, None, None)
            return self.writer.entries
        for deed, old in zip(deeds, succession.predecessors(deeds), strict=True):
            beside = old or succession.named
            deed = deed.as_secret_as(entry.event for entry in beside.latest) if beside else deed
            new = self.writer.deed(deed, old, beside)
            self.replaced.append(Replaced(old.latest if old else [], new, bool(old and old.standing)))
        return self.writer.entries

    def finish(self) -> list[Entry]:
        if any(entry.target is not None for entry in self.entries):
            follow(self.campaign, self.writer)
        return self.entries


def _require_fit_for_foes(deed: Deed) -> None:
    for stream, event in deed.parts:
        if (foe := foe_name(stream)) and not isinstance(event, FIT_FOR_FOES):
            raise InputError(f"{foe} is a foe, and has only pools and effects. This is for a character.")
