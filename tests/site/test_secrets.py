import re
import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gm import EVEN, PLAIN
from tests.site.reading import everything_in

MARKER = "qzx"
# Each plants the marker, or a telltale number, in something that players must not see.
SECRETS = [
    ["award --all --xp 5 --gm-note qzx"],
    ["session start Night --gm-note qzx"],
    ["rules set academy.save_bonus best --gm-note qzx"],
    ["amend 57 --gm-note qzx"],
    ["award Mira --xp 5 --note qzx", "amend {last} --note Reworded"],
    ["award Mira --xp 7331 --note qzx --ruling qzx", "void {last} --note qzx"],
    ["award Mira --xp 7331 --note qzx", "award Mira --xp 1 --note Mended --replace {last}"],
    ["revise Mira --name 'Mira qzx{n}' --bio qzx", "undo"],
    ["session start qzx", "undo"],
    ["effect add Mira qzx{n} --mod HP=7296 --secret --note qzx --ruling qzx"],
    ["effect add Garrick qzx{n} --mod attack=7331 --secret", "effect end Garrick qzx{n} --note qzx"],
    ["effect add Tobin qzx{n} --mod attack=7331 --secret", "attack Tobin --defense-total 7360 --d20 9"],
    ["effect add Tobin qzx{n}", "effect end Tobin qzx{n}", "effect add Tobin qzx{n} --secret --replace {first}"],
    ["effect add Zoë qzx{n} --secret --on 2026-02-14 --until 2026-02-20"],
    [f"enroll qzx{{n}} --npc --approve --squad sage {EVEN} --bio qzx", "award qzx{n} Mira --xp 1", "grant qzx{n} qzx"],
    [f"fighter add qzx{{n}} --npc {PLAIN} --player qzx --note qzx"],
    ["effect add Bandit qzx{n} --mod evasiveness=7324", "fighter strike Garrick Bandit --d20 3"],
]


@settings(max_examples=6)
@given(secrets=st.permutations(SECRETS), gm_copy_first=st.booleans())
def test_no_secret_reaches_the_players(demo, secrets, gm_copy_first):
    gm, site = demo.copy("planted.db"), demo.folder / "site"
    shutil.rmtree(site, ignore_errors=True)
    gm.do("session start")
    for number, lines in enumerate(secrets):
        first = last = None
        for line in lines:
            last = gm.do(line.format(n=number, first=first, last=last))
            first = first or last
    if gm_copy_first:
        gm.text("publish site --gm")
        assert MARKER in everything_in(site)
    gm.text("publish site")
    recaps = [gm.text(f"recap {session['number']}") for session in gm.json("session list")["sessions"]]
    assert (
        re.findall(
            f".{{0,40}}(?:{MARKER}|7,?331 |7,331).{{0,40}}", everything_in(site) + "".join(recaps), re.IGNORECASE
        )
        == []
    )


def test_the_numbers_are_worked_out_without_secret_effects(demo):
    assert demo.numbers("Zoë", "CON") == 9
    demo.text("publish site")
    assert re.findall(r">CON</span> <b>(\d+)", next(demo.folder.glob("site/*zoe*")).read_text())[0] == "11"
