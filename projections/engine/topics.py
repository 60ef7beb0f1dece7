"""What a note is about, as that is called now. A site or an operation that has been voided is no topic any more."""

from collections.abc import Callable
from functools import cached_property

from attrs import evolve

from ledger.entry import Entry
from ledger.events.story import OPERATION, SITE, Noted, Topic
from projections.basics.names import key_of
from projections.engine.references import References
from projections.engine.setting import Setting


class Topics:
    def __init__(self, references: References, setting: Setting, deployments: Callable[[], list[tuple[str, Entry]]]):
        self._references, self._setting, self._deployments = references, setting, deployments

    def of(self, entry: Entry) -> Entry:
        if not isinstance(note := entry.event, Noted) or not note.about:
            return entry
        topics = filter(None, (self._now(each, entry) for each in note.about))
        return entry._replace(event=evolve(note, about=tuple(dict.fromkeys(topics))))

    def _now(self, topic: Topic, entry: Entry) -> Topic | None:
        if topic.of == SITE:
            site = self._setting.site(self._references.sites.now(topic.name, entry))
            return Topic(site.name, SITE) if site else None
        if topic.of != OPERATION:
            return topic
        line = self._references.operations.line_noted(topic.name, entry)
        if line and line.stands:
            return Topic(line.name, OPERATION, line.identity)
        name = self._deployed_on.get(key_of(line.name if line else topic.name))
        return Topic(name, OPERATION) if name else None

    @cached_property
    def _deployed_on(self) -> dict[str, str]:
        return {key_of(name): name for name, _ in self._deployments()}
