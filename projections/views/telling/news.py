"""What a recap tells that is no character's doing: notes, operations, the story's clock, sites and house rules."""

from collections.abc import Sequence

from ledger.events.campaign import SESSION_STREAM, RuleSet, SiteApproved, SiteClosed
from ledger.events.story import (
    ClockPassed,
    ClockSet,
    Noted,
    NoteRevealed,
    ObjectiveMarked,
    OperationClosed,
    OperationOpened,
)
from projections.basics.wording import amounts, counted, sentence
from projections.views.telling.beats import SECRET_NOTE, Beat, Happening, Voice
from projections.views.telling.deeds import in_sentences
from projections.views.view import View


def news_beat(view: View, news: Happening, outcome: Sequence[str]) -> Beat:
    """`outcome` is what the rest of its deed did to the characters."""
    entry, beat = news.entry, Beat([], news.phrase, news.remarks)
    match entry.event:
        case Noted(text, _, secret):
            writer = f"{sender.player} wrote" if (sender := entry.marks.sender) else ""
            label = SECRET_NOTE if secret else "Revealed later" if news.is_revealed_later else writer
            return beat._replace(phrase=text, voice=Voice.NOTE, label=label)
        case NoteRevealed():
            return beat._replace(voice=Voice.NOTE, label="Revealed")
        case ClockPassed(days):
            when = "The next day" if days == 1 else f"{counted(days, 'day')} later"
            return beat._replace(phrase=f"{when}: {view.story_date(entry.position)}", voice=Voice.DATE)
        case ClockSet():
            return beat._replace(phrase=str(view.story_date(entry.position)), voice=Voice.DATE)
        case OperationOpened(name, objectives, reward):
            offer = f", for {amounts(reward)} each" * any(reward.values())
            return beat._replace(label="New operation", phrase=in_sentences([name + offer, *map(sentence, objectives)]))
        case ObjectiveMarked(name, _, objective, is_done):
            label = "Objective done" if is_done else "Objective failed"
            return beat._replace(label=label, phrase=f"{objective.removesuffix('.')} ({name})")
        case OperationClosed(name, _, failed):
            label = "Operation failed" if failed else "Operation complete"
            return beat._replace(label=label, phrase=in_sentences([name, *outcome]))
        case SiteApproved(name):
            return beat._replace(label="New training site", phrase=name)
        case SiteClosed(name):
            return beat._replace(label="Site closed", phrase=name)
        case RuleSet(key, value):
            rules = view.setting_history.latest.game(key.partition(".")[0]).house_rules
            rule = next(each for each in rules if each.key == key)
            return beat._replace(label=f"House rule for {rule.title}", phrase=f"now {rule.in_words(value)}")
    if entry.stream == SESSION_STREAM and news.remarks:
        first, *rest = news.remarks
        return Beat([], first.text, rest, Voice.NOTE, first.label)
    return beat._replace(phrase=sentence(news.phrase))
