"""The date from which a change to the setting holds."""

from datetime import date

from ledger.entry import BEGINNING
from projections.engine.draft import Draft
from projections.engine.setting import Setting


def setting_and_start(draft: Draft) -> tuple[Setting, date | None]:
    """With no date and no open session, what is new holds from the very beginning."""
    if draft.replaces_timeless or (draft.timing.is_undated and draft.circumstances.replace is None):
        return draft.campaign.setting_history.latest, BEGINNING
    return draft.setting, None


def date_of_change(draft: Draft) -> date | None:
    """A change to what exists has the usual date, if the campaign has any yet."""
    dateless = draft.timing.is_undated and draft.campaign.present == BEGINNING
    return BEGINNING if dateless or draft.replaces_timeless else None
