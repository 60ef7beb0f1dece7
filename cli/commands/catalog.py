"""The catalog of gear, abilities, classes and techs."""

from typing import Annotated, Any

from cli.invocation.option_groups import From
from cli.invocation.options import File
from cli.invocation.reading import Form, Reading
from cli.invocation.recording import Recording
from cli.invocation.workspace import Workspace
from cli.readers.files import read_toml
from cli.terminal.saving import STANDARD_OUTPUT, Destination, write_sample
from cli.terminal.tables import answer
from projections.campaign import catalog
from projections.campaign.house_rules import rule_text
from projections.views import in_force
from projections.views.lines import date_text


def _catalog_file(workspace: Workspace, file: File) -> dict[str, Any]:
    return read_toml(workspace.resolve(file))


def catalog_load(draft: Recording, document: Annotated[dict[str, Any], From(_catalog_file)]) -> None:
    """Add or redefine what a TOML file names. Nothing is removed.

    registrar catalog load catalog.toml
    """
    draft.record(catalog.load(draft, document))


def catalog_list(vantage: Reading, form: Form) -> None:
    """List what the catalog defines.

    registrar catalog list
    """
    rows = [
        {"table": each.table, "name": each.name}
        | (each.details if form == "json" else {"details": _details(each.details)})
        | {"since": date_text(each.defined_by.date), "entry": each.defined_by.seq}
        for each in in_force.catalog(vantage.setting_history.latest)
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


def catalog_template(file: Destination = STANDARD_OUTPUT) -> None:
    """Write a commented starter catalog, to edit and load.

    registrar catalog template catalog.toml
    """
    write_sample("catalog.toml", file)
