"""All that players can read of a campaign."""

import shutil


def pages(gm, options=""):
    shutil.rmtree(site := gm.folder / "players", ignore_errors=True)
    gm.text(f"publish {site} {options}")
    return {page.name: page.read_text("utf-8") for page in site.glob("*.html")}


def recaps(gm):
    played = [each["number"] for each in gm.json("session list")["sessions"]]
    return [gm.text(f"recap {number} {option}") for number in played for option in ("", "--full")]


def everything(gm):
    return "\n".join([*pages(gm).values(), *recaps(gm)])
