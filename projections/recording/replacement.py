"""What `--replace N` replaces."""

from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events.campaign import CampaignFounded
from ledger.events.corrections import Correction, Withdrawn
from ledger.events.files import NotesRun
from ledger.events.tables import TableImported
from projections.campaign.campaign import Campaign
from projections.games.game import system_of


def correctable(campaign: Campaign, seq: int, verb: str) -> Entry:
    """The entry that now stands for this one, or this one if none does."""
    entry = campaign.entry(seq)
    if isinstance(entry.event, CampaignFounded | Correction | NotesRun | TableImported):
        raise InputError(f"Entry {seq} ({entry.event.kind}) cannot be {verb}. See registrar log for the one you mean.")
    return campaign.timeline(entry.stream).standing_for(entry) or entry


def bundle_of(campaign: Campaign, entry: Entry) -> list[Entry]:
    """An entry with those that only make sense beside it."""
    if entry.marks.bundle is None:
        return [entry]
    members = [each for each in campaign.log.command(entry.command) if each.marks.bundle == entry.marks.bundle]
    return [campaign.timeline(each.stream).corrected(each) for each in members]


class Replacement:
    def __init__(self, campaign: Campaign, seq: int) -> None:
        self.named = correctable(campaign, seq, "replaced")
        # These go even if the new command does not name their character.
        self.doomed = [each for each in bundle_of(campaign, self.named) if not isinstance(each.event, Withdrawn)]
        # Each character's share of the command, or of any command that has replaced part of it.
        self.shares = {self.named.stream: self.named}
        commands = [entry.command for entry in campaign.timeline(self.named.stream).line_of(self.named)]
        for command in commands:
            for entry in campaign.log.command(command):
                if system_of(entry.stream):
                    timeline = campaign.timeline(entry.stream)
                    self.shares.setdefault(entry.stream, timeline.standing_for(entry) or timeline.corrected(entry))
                    commands += {each.command for each in timeline.line_of(entry)}.difference(commands)
