"""Takes the manual's pictures from a real shell, server and browser: python -m tests.manual.pictures"""

import base64
import html
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.gm import GM, ROOT
from tests.server.serving import serving
from tests.terminal.screen import Terminal

PHONE = {"width": 360, "height": 700}
EVENING = [
    'session start "The sluice gate" --on 2026-02-21',
    "revise Mira --player Kim",
    "award Mira Tobin --xp 2100",
    'deploy Mira Tobin --to "Glass Marsh"',
]
HOUND = '[[academy.foe]]\nname = "Hound"\nvalues = { HP = 30, attack = 27, AP = 6 }'
STYLE = """<style>
main { display: inline-flex; gap: 20px; padding: 20px; background: #dcd6c9 }
main > * { margin: 0; border-radius: 22px; border: 8px solid #1c2128; height: 700px }
pre { font: 16px/22px "DejaVu Sans Mono"; color: #d5dde5; background: #1c2128; padding: 0 12px; align-content: center }
</style>"""


def save(png, name):
    picture = Image.open(io.BytesIO(png)).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    picture.save(ROOT / "docs" / "images" / name, optimize=True)


def save_in_a_row(browser, name, *frames):
    page = browser.new_page(viewport={"width": 1600, "height": 900})
    page.set_content(f"{STYLE}<main>{''.join(frames)}</main>")
    save(page.locator("main").screenshot(), name)


def phone_frame(page):
    return f'<img src="data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}">'


def terminal_frame(screen):
    def letter(cell):
        return f"<b>{html.escape(cell.data)}</b>" if cell.bold else html.escape(cell.data)

    rows = ("".join(letter(screen.buffer[y][x]) for x in range(screen.columns)) for y in range(screen.lines))
    return "<pre>" + "\n".join(rows) + "</pre>"


def tap(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def published_site(browser, gm):
    gm.text(f"publish {gm.folder / 'site'}")
    page, frames = browser.new_page(viewport=PHONE), []
    for pattern in ("index.html", "session-2.html", "cadet-*-mira-voss.html"):
        page.goto(next(gm.folder.glob(f"site/{pattern}")).as_uri())
        frames.append(phone_frame(page))
    save_in_a_row(browser, "phone.png", *frames)
    page.set_viewport_size({"width": 960, "height": 900})
    save(page.screenshot(), "site.png")


def live_site(browser, gm):
    gm.catalog(HOUND)
    gm.given(*EVENING)
    with serving(gm, "--armory") as server, Terminal(gm.command("shell"), 85, 29, REGISTRAR_GM=gm.name) as shell:
        kim = browser.new_page(viewport=PHONE)
        kim.goto(server.invite("Kim").link)
        frames = [phone_frame(kim)]
        tap(kim, "Basket")
        kim.get_by_label("How many of Training Sabre").fill("1")
        frames.append(phone_frame(kim))

        shell.wait_for(">")
        shell.type("fight start Ambush --foe Hound=2\r", "Mira Voss>")
        tap(kim, "Fight")
        save_in_a_row(browser, "players.png", *frames, phone_frame(kim))

        shell.type("hit hound1 14\r", "Tobin O'Hara>")
        shell.type("hit hound1 9\r", "Zoë Lund>")
        shell.wait_for("> Zoë Lund")
        kim.reload()
        save_in_a_row(browser, "table.png", terminal_frame(shell.screen), phone_frame(kim))

        kim.set_viewport_size({"width": 1280, "height": 600})
        tap(kim, "shared screen")
        save(kim.screenshot(clip={"x": 0, "y": 0, "width": 1280, "height": 430}), "board.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        # Playwright starts Chromium with background networking off.
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"), args=["--disable-gpu", "--disable-lcd-text"]
        )
        sam = GM(Path(folder) / "campaign.db", folder)
        sam.text("demo")
        published_site(chromium, sam)
        live_site(chromium, sam)
