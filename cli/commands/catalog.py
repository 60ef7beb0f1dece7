"""The catalog of gear, abilities, classes and techs."""

from typing import Annotated, Any

from cli.invocation.option_groups import From
from cli.invocation.options import argument
from cli.invocation.reading import Form, Reading
from cli.invocation.toml_file import toml_file
from cli.terminal.saving import STANDARD_OUTPUT, Destination, write_sample, write_text
from cli.terminal.tables import answer
from cli.terminal.toml import toml_entry
from ledger.events import Document
from projections.basics.house_rules import rule_text
from projections.basics.names import key_of
from projections.engine.commands import LoadCatalog
from projections.views import in_force
from projections.views.lines import date_text


def catalog_load(document: Annotated[Document, From(toml_file)]) -> LoadCatalog:
    """Add or redefine what a TOML file names. Nothing is removed.

    registrar catalog load catalog.toml
    """
    return LoadCatalog(document)


def catalog_list(
    view: Reading,
    word: Annotated[str | None, argument("[WORD]", str, "Only entries with this in their name or details.")] = None,
    *,
    form: Form,
) -> None:
    """List what the catalog defines.

    registrar catalog list
    """
    rows = [
        {"table": each.table, "name": each.name}
        | (each.details if form == "json" else {"details": _details(each.details)})
        | {"since": date_text(each.defined_by.date), "entry": each.defined_by.seq}
        for each in in_force.catalog(view.setting_history.latest)
        if not word or key_of(word).removesuffix("s") in key_of(f"{each.table} {each.name} {_details(each.details)}")
    ]
    columns = {"table": "Table", "name": "Name", "details": "Details"}
    answer(form, "catalog", columns, rows, "Nothing matches." if word else "")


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


def catalog_export(view: Reading, file: Destination = STANDARD_OUTPUT) -> None:
    """Write the catalog as TOML, to edit or to load in another campaign.

    registrar catalog export ours.toml
    """
    entries = in_force.catalog_as_written(view.setting_history.latest)
    write_text("\n".join("\n".join(toml_entry(table, entry)) + "\n" for table, entry in entries), file)
