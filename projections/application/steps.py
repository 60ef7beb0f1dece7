"""A recorded deed as the command that would record it again."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.advice import Option, Scalar, Step, Value, Words, joined
from ledger.entry import Entry
from ledger.events import Debut
from projections.application.recorder import Recorder
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.sentences import step_of, step_of_deed

# How a group's amounts were meant, which says nothing of any one share.
SHARINGS = ("each", "split")


def bare_step(parts: Sequence[Entry]) -> Step:
    step = step_of_deed([entry.event for entry in parts])
    # One spending can have a part for its pools and another for its counters.
    rest = [each for entry in parts[1:] if (each := step_of(entry.event)).verb == step.verb]
    more = {name: value for each in rest for name, value in each.options.items()}
    return Step(step.verb, *step.arguments, **more | step.options)


def names_in(campaign: Campaign, parts: Sequence[Entry]) -> list[str]:
    """As they were called then, since that is how a replacement will look for them."""
    if parts[0].event.step_has_names:
        return []
    directory = campaign.directory
    names = {
        entry.stream: listing.name_at(entry.position)
        if (listing := directory.listings.get(entry.stream))
        else directory.name_of(entry.stream)
        for entry in reversed(parts)
    }
    found = [name for stream in dict.fromkeys(entry.stream for entry in parts) if (name := names[stream])]
    # The targets of what is used are among the step's own arguments.
    targets = getattr(campaign.with_names_mended([parts[0]])[0].event, "targets", ())
    return found[:1] + [name for name in found[1:] if name not in targets]


def own_step(campaign: Campaign, parts: Sequence[Entry]) -> Step:
    """For this deed alone, though it may be one share of a group's."""
    step = bare_step(campaign.with_names_mended(list(parts)))
    options: dict[str, Value] = {name: value for name, value in step.options.items() if name not in SHARINGS}
    if "split" in step.options:
        shares = sum(each.event == parts[0].event for each in campaign.log.command(parts[0].command))
        options = {name: value // shares if type(value) is int else value for name, value in options.items()}
    return Step(step.verb, *step.arguments, **options)


def step_again(campaign: Campaign, parts: Sequence[Entry], **more: Value) -> Step:
    step = own_step(campaign, parts)
    names = [] if isinstance(parts[0].event, Debut) else names_in(campaign, parts)
    return Step(step.verb, *names, *step.arguments, **step.options, **more)


def differences_of(recorder: Recorder) -> Iterator[Words]:
    """What replacements have dropped, and whom they have brought in, since neither shows in the new entries."""
    told = set()
    for old, new in (each[:2] for each in recorder.replaced if not each.is_amendment):
        if old and (lacking := list(_lacking(bare_step(old), bare_step(new)))) and repr(lacking) not in told:
            told.add(repr(lacking))
            yield f"Entry {old[0].seq} had ", *joined(lacking, ", "), ", which its replacement lacks."
    had = {(each.new[0].command, entry.stream) for each in recorder.replaced if each.old_stood for entry in each.old}
    added = [entry for each in recorder.replaced for entry in each.new if (entry.command, entry.stream) not in had]
    if names := dict.fromkeys(filter(None, (recorder.campaign.directory.name_of(each.stream) for each in added))):
        yield (f"The replacement adds {listed(names)}.",)


def _lacking(old: Step, new: Step) -> Iterator[Words]:
    yield from ((str(argument),) for argument in old.arguments[len(new.arguments) :])
    for name, value in old.options.items():
        kept = new.options.get(name)
        lost: Value = value if kept is None else None
        if isinstance(value, Mapping) and isinstance(kept, Mapping):
            lost = {key: each for key, each in value.items() if key not in kept}
        elif isinstance(value, list | tuple) and isinstance(kept, list | tuple):
            # A die that is given again has changed, and is not lacking.
            lost = value[len(kept) :] if all(type(each) is int for each in value) else _without(value, kept)
        if lost and name not in SHARINGS:
            yield (Option(name, lost),)


def _without(items: Sequence[Scalar], others: Sequence[Scalar]) -> list[Scalar]:
    left = list(items)
    for each in others:
        if each in left:
            left.remove(each)
    return left
