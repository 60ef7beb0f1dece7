"""A suggested command can be pasted."""

import subprocess
from unittest import mock

import pytest

from cli.terminal.spelling import quoted


def test_bash_reads_back_each_word():
    words = ["Mira", "Tobin O'Hara", 'The "Ox"', "$(echo x)", "`echo x`", "a\\b", "Hey!", "*", "~", "a;b", ""]
    script = f"printf '%s\\n' {' '.join(map(quoted, words))}"
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.splitlines() == words


@pytest.mark.parametrize(
    ("word", "in_cmd", "in_powershell"),
    [
        ("Mira", "Mira", None),
        ("Tobin O'Hara", '"Tobin O\'Hara"', None),
        (r"C:\My Games\campaign.db", r'"C:\My Games\campaign.db"', None),
        (r"\\nas\games\campaign.db", r'"\\nas\games\campaign.db"', None),
        ("C:\\site\\", r'"C:\site\\"', None),
        ('Ox" & Co!', '"Ox"" & Co!"', None),
        ("50% off", '"50% off"', None),
        ("%PATH% x", '"%"P"ATH% x"', '"%PATH% x"'),
        ("Ka$h's", '"Ka$h\'s"', "'Ka$h''s'"),
    ],
)
def test_on_windows(monkeypatch, word, in_cmd, in_powershell):
    with mock.patch("sys.platform", "win32"):
        monkeypatch.setenv("PROMPT", "$P$G")
        assert quoted(word) == in_cmd
        monkeypatch.delenv("PROMPT")
        assert quoted(word) == (in_powershell or in_cmd)
