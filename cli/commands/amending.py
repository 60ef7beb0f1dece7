"""Changing one thing about an entry."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from attrs import evolve

from cli.invocation.menu import COMMANDS, command_named
from cli.invocation.nesting import Nested
from cli.invocation.options import argument, whole
from cli.invocation.parsing import ANY_AMOUNT, NO_CASCADE, NUMBER
from cli.invocation.recording import Before, InSession, On, Remarks, Transaction, full_circumstances
from cli.invocation.workspace import Workspace
from cli.terminal.spelling import typed
from ledger.advice import see
from ledger.errors import InputError
from ledger.events.campaign import SESSION_STREAM
from projections.application import corrections
from projections.application.amending import Amendment, Choices
from projections.application.recorder import Recorder
from projections.basics.names import suggestion
from projections.engine.circumstances import Circumstances


def amend(
    workspace: Workspace,
    recorder: Transaction,
    seq: Annotated[int, argument("N", whole(1), "The entry.")],
    words: Annotated[
        list[str] | None,
        argument("[NAME...] [OPTION...]", str, "Whose share, if not everyone's, and options of the entry's command."),
    ] = None,
    on: On = None,
    in_session: InSession = None,
    before: Before = None,
    *,
    remarks: Remarks,
) -> None:
    """Change one thing about an entry, with any option of the command that made it.

    registrar amend 12 --xp 1,200
    registrar amend 12 Mira --xp 900
    registrar amend 12 --note "Held the bridge alone"
    """
    when = Circumstances(on, in_session, before)
    if not words and when == Circumstances() and not remarks.ruling:
        _reword(recorder, seq, remarks)
        return
    amendment = Amendment(recorder.campaign, seq)
    if amendment.verb not in COMMANDS:
        raise InputError(f"Only the notes of entry {seq} can be amended.")
    parameters = command_named(amendment.verb).params
    switches = {flag for each in parameters if getattr(each, "is_flag", False) for flag in each.opts}
    flags = {flag for each in parameters for flag in each.opts}
    names, choices = _read(words or [], flags, switches, amendment)
    deeds = amendment.deeds(names)
    if choices or remarks.ruling or deeds[0].lead.stream == SESSION_STREAM:
        takes_several = next((each.nargs == -1 for each in parameters if each.param_type_name == "argument"), False)
        for replaced, step in amendment.replacements(
            names, choices, takes_several=takes_several, can_split="--split" in switches
        ):
            circumstances = evolve(
                remarks, on=on, session=in_session, before=before, replace=replaced, is_amendment=True
            )
            command = Nested(step.verb, typed(step)[len(step.verb.split()) :], workspace)
            command.record(recorder, {full_circumstances: circumstances})
        return
    # Nothing need be decided again for a date or a note, so every price and blow stays as it is.
    if when != Circumstances():
        with recorder.command(when) as draft:
            corrections.redate(draft, [deed.lead.seq for deed in deeds])
    if when == Circumstances() or remarks != Circumstances():
        _reword(recorder, seq, remarks, [deed.lead.stream for deed in deeds] if names else [])


def _reword(recorder: Recorder, seq: int, remarks: Circumstances, only: Sequence[str] = ()) -> None:
    if remarks.note is None and remarks.gm_note is None:
        raise InputError(f"Say what changes, with an option of the command that made entry {seq}, or with --note.")
    with recorder.command(Circumstances()) as draft:
        corrections.reword(draft, seq, remarks.note, remarks.gm_note, only)


def _read(words: list[str], flags: set[str], switches: set[str], amendment: Amendment) -> tuple[list[str], Choices]:
    """Only names and options are told apart here. The entry's own command judges the rest."""
    names, choices, rest = [], defaultdict[str, list[str]](list), list(words)
    while rest:
        flag, equals, value = (word := rest.pop(0)).partition("=")
        if not word.startswith("--"):
            names.append(word)
            continue
        if flag == "--replace":
            raise InputError("amend takes the place of its own entry, so it has no use for --replace.")
        if flag == "--cascade":
            raise InputError(NO_CASCADE)
        if flag in ("--no-secret", "--no-npc"):
            raise InputError("A secret stays secret through any amendment.", *see("reveal", help=True))
        values = [value] if equals else [rest.pop(0)] if rest and flag not in switches else []
        is_an_amount = ANY_AMOUNT in flags and values and NUMBER.fullmatch(values[0])
        if flag not in flags and not is_an_amount and flag[2:] != amendment.argument:
            near = suggestion(flag[:40], [each for each in flags if each.startswith("--")])
            raise InputError(f"{amendment.verb} has no option {flag[:40]}.{near}", *amendment.in_full())
        if not values and flag not in switches:
            raise InputError(f"{flag} needs a value.")
        if flag == ANY_AMOUNT and "=" in values[0]:
            unit, _, amount = values[0].rpartition("=")
            flag, values = f"--{unit.replace(' ', '-')}", [amount]
        choices[flag[2:].replace("-", "_").lower()] += values
    return names, choices
