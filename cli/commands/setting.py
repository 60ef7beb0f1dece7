"""House rules, the catalog and training sites."""

import re
from importlib.resources import files
from typing import Annotated, Any

from cli.desk import Desk
from cli.options import File, name, option, whole
from cli.readers.files import read_toml
from cli.reading import Form, Reading
from cli.recording import Recording
from cli.terminal.output import say
from cli.terminal.tables import answer
from cli.wiring import From
from ledger.errors import InputError
from ledger.events.campaign import RuleValue
from projections.game import all_games
from projections.house_rules import Choice, Factor, RuleKind, Switch, WholeNumber
from projections.names import match, pick
from projections.recording import campaign_matters
from projections.telling import rule_text
from projections.views import setting as views
from projections.views.lines import date_text

YES, NO = ("yes", "true", "on"), ("no", "false", "off")

SiteKind = Annotated[
    str | None,
    option(
        "--kind",
        "KIND",
        lambda text: pick("-".join(text.split()), campaign_matters.SITE_KINDS, "site kind"),
        f"Approve a new site of this kind: {', '.join(campaign_matters.SITE_KINDS)}.",
    ),
]
SiteName = Annotated[str, name("SITE", "The site.")]


def rules_show(vantage: Reading, form: Form) -> None:
    """List the house rules, marking those that differ from the rulebook.

    registrar rules show
    """
    rows: list[dict[str, Any]] = []
    for rule in views.house_rules(vantage.settings.latest):
        since = date_text(rule.set_by.date) if rule.differs else None
        row = {"key": rule.key, "value": rule.value, "default": rule.default, "since": since, "about": rule.about}
        if form == "text":
            mark = f"* changed from {rule_text(rule.default)}, since {since or 'the beginning'}"
            row |= {"value": rule_text(rule.value), "about": mark if rule.differs else rule.about}
        rows.append(row | {"differs": rule.differs, "entry": rule.set_by.seq})
    more = {} if form == "text" else {"default": "", "since": ""}
    answer(form, "rules", {"key": "Rule", "value": "Value", **more, "about": ""}, rows, "")


def rules_set(
    command: Recording,
    key: Annotated[str, name("KEY", "As registrar rules show lists it.")],
    value: Annotated[str, name("VALUE", "Its new value.")],
) -> None:
    """Change a house rule from a date on. What was paid or rolled stays.

    registrar rules set academy.xp_per_level 500 --on 2026-03-01
    """
    kinds = {key: kind for game in all_games() for key, kind in game.house_rules.items()}
    in_full = {key.partition(".")[2]: key for key in kinds}
    key = pick(in_full.get(key, key), kinds, "house rule", "See registrar rules show.")
    try:
        read = _read_value(kinds[key], value)
    except InputError as error:
        raise InputError(f"{key}: {error}") from None
    campaign_matters.set_rule(command, key, read)


def _read_value(kind: RuleKind, text: str) -> RuleValue:
    match kind:
        case WholeNumber(or_none=True) if match(text, ["none"]):
            return "none"
        case WholeNumber():
            return whole(kind.least, kind.most)(text)
        case Choice():
            return pick(text, kind.options, "value")
        case Switch():
            return pick(text, YES + NO, "value", "Write yes or no.") in YES
        case Factor():
            if not re.fullmatch(r"[0-9]{1,3}|[0-9]{0,3}\.[0-9]{1,6}", text) or float(text) > kind.most:
                raise InputError(f'"{text}" is not a factor from 0 to {kind.most}. Write it as in 0.5.')
            return int(float(text)) if float(text).is_integer() else float(text)


def _catalog_file(desk: Desk, file: File) -> dict[str, Any]:
    return read_toml(desk.resolve(file))


def catalog_load(command: Recording, document: Annotated[dict[str, Any], From(_catalog_file)]) -> None:
    """Add or redefine what a TOML file names. Nothing is removed.

    registrar catalog load catalog.toml
    """
    campaign_matters.load_catalog(command, document)


def catalog_list(vantage: Reading, form: Form) -> None:
    """List what the catalog defines.

    registrar catalog list
    """
    rows = [
        {"table": each.table, "name": each.name}
        | (each.details if form == "json" else {"details": _details(each.details)})
        | {"since": date_text(each.defined_by.date), "entry": each.defined_by.seq}
        for each in views.catalog(vantage.settings.latest)
    ]
    answer(form, "catalog", {"table": "Table", "name": "Name", "details": "Details"}, rows, "")


def _details(value: Any) -> str:
    if isinstance(value, dict):
        nested = {
            key: f"({_details(each)})" if isinstance(each, dict | list) else _details(each)
            for key, each in value.items()
        }
        return ", ".join(f"{key} {text}" for key, text in nested.items())
    return ", ".join(value) if isinstance(value, list) else rule_text(value)


def catalog_template() -> None:
    """Print a commented starter catalog, to save and edit.

    registrar catalog template
    """
    say((files("cli") / "samples" / "catalog.toml").read_text("utf-8").rstrip())


def site_approve(command: Recording, site: SiteName, kind: SiteKind = None) -> None:
    """Approve a training site, or open a closed one again.

    registrar site approve "Reedwatch Post" --kind field-post
    """
    campaign_matters.approve_site(command, site, kind)


def site_close(command: Recording, site: SiteName) -> None:
    """Close a site, so that nobody can train there.

    registrar site close "Reedwatch Post"
    """
    campaign_matters.close_site(command, site)


def site_list(vantage: Reading, form: Form) -> None:
    """List the training sites.

    registrar site list
    """
    rows = [
        {"name": site.name, "kind": site.kind, "status": "open" if site.is_open else "closed"}
        for site in vantage.settings.latest.sites()
    ]
    answer(form, "sites", {"name": "Site", "kind": "Kind", "status": "Status"}, rows, "")
