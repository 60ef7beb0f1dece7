"""All that players can read of a campaign."""

import json
import shutil


def pages(gm, options=""):
    shutil.rmtree(site := gm.folder / "players", ignore_errors=True)
    gm.text(f"publish {site} {options}")
    return {page.name: page.read_text("utf-8") for page in site.glob("*.html")}


def recaps(gm, options=""):
    played = [each["number"] for each in gm.json(f"session list {options}")["sessions"]]
    return [gm.text(f"recap {number} {option} {options}") for number in played for option in ("", "--full")]


def everything(gm):
    return "\n".join([*pages(gm).values(), *recaps(gm)])


def answers(gm, options=""):
    """What `--players` gives, by the line that asks."""
    roster = json.loads(gm.text(f"roster --players --json {options}"))
    lines = [
        "roster",
        "roster --csv",
        "journal --json",
        "journal --search e --json",
        "fight board",
        "fight board --json",
    ]
    for name in (each["name"] for each in roster["characters"] + roster["stashes"]):
        lines += [f'sheet "{name}"', f'history "{name}"', f'history "{name}" --all --json']
        lines += [f'explain "{name}" {field} --json' for field in ("HP", "current.HP", "STR", "credits")]
    return {"roster --json": str(roster)} | {line: str(gm.type(f"{line} --players {options}")) for line in lines}


def in_every_way(gm, options=""):
    """By where it is read."""
    return pages(gm, f"--armory {options}") | dict(enumerate(recaps(gm, options))) | answers(gm, options)
