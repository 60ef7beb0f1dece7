"""Answers that are written to a named file."""

from tests.gm import ROOT


def test_a_template_goes_to_a_new_file_or_to_standard_output(gm):
    sample = (ROOT / "cli" / "samples" / "catalog.toml").read_text("utf-8")
    assert gm.text("catalog template") == gm.text("catalog template -") == sample
    assert gm.text("catalog template mine.toml") == "Wrote mine.toml.\n"
    assert (gm.folder / "mine.toml").read_bytes() == sample.encode()


def test_a_template_never_overwrites_a_file(gm):
    edited = gm.file("mine.toml", "# A year of work")
    assert "never overwritten" in gm.fails("catalog template mine.toml", 3)
    assert edited.read_text() == "# A year of work"
