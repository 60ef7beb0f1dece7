"""Writes the generated pages of the manual."""

from tests.gm import ROOT
from tests.manual import command_reference, json_reference

GENERATED = {ROOT / "docs" / "commands.md": command_reference.page, ROOT / "docs" / "json.md": json_reference.page}

if __name__ == "__main__":
    for path, page in GENERATED.items():
        path.write_text(page(), "utf-8")
