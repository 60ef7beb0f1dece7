"""A suggested command can be pasted."""

import subprocess
from unittest import mock

import pytest

from cli.terminal.spelling import quoted


def test_bash_reads_back_each_word():
    words = ["Mira", "Tobin O'Hara", 'The "Ox"', "$(echo x)", "`echo x`", "a\\b", "Hey!", "*", "~", "a;b", ""]
    script = f"printf '%s\\n' {' '.join(map(quoted, words))}"
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.splitlines() == words


@pytest.mark.parametrize(("word", "spelled"), [("%PATH% x", '"%PATH% x"'), ("Ka$h's", "'Ka$h''s'")])
def test_in_powershell(monkeypatch, word, spelled):
    """Wine has no PowerShell. tests/windows types the words into cmd."""
    monkeypatch.delenv("PROMPT", raising=False)
    with mock.patch("sys.platform", "win32"):
        assert quoted(word) == spelled
