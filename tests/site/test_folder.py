"""Which folders are published to, and what becomes of the files in them."""

import html
import re
import shutil
import tarfile
from hashlib import sha256
from pathlib import Path

import pytest

from tests.gm import EVEN, GM


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def refuses(gm, line, code):
    before = contents(gm.folder)
    message = gm.fails(line, code)
    assert contents(gm.folder) == before
    return message


@pytest.fixture
def upgraded(academy):
    """With the folders `old/players` and `old/gm` as release 1.0 published them, for Ada and an NPC called Spy."""
    with tarfile.open(Path(__file__).with_name("version_1.tar.gz")) as archive:
        archive.extractall(academy.folder / "old", filter="data")
    return academy


def test_it_never_touches_a_file_that_it_did_not_write(demo):
    demo.file("site/index.html", "mine")
    assert "index.html" in demo.fails("publish site")
    assert [path.read_text() for path in (demo.folder / "site").iterdir()] == ["mine"]
    (demo.folder / "site/index.html").rename("site/cadet-1-mine.html")
    demo.text("publish site")
    assert demo.json("publish site --as-of session:2")["removed"] == [
        "fighter-90-garrick-thorne.html",
        "session-3.html",
        "session-4.html",
        "session-5.html",
    ]
    assert (demo.folder / "site/cadet-1-mine.html").read_text() == "mine"
    demo.file("site/style.css", "edited")
    assert "style.css" in demo.fails("publish site")


@pytest.mark.parametrize("folder", ["site", "site/mine", "site/../site"])
def test_the_gm_s_copy_never_goes_among_the_players_pages(demo, folder):
    demo.text("publish site")
    assert "players' site" in refuses(demo, f"publish {folder} --gm", 3)


@pytest.mark.parametrize(("folder", "code"), [("''", 2), ("' '", 2), (".", 3), ("..", 3), ("link", 3), (". --gm", 3)])
def test_a_folder_that_holds_the_campaign_is_refused(gm, folder, code):
    Path("link").symlink_to(gm.folder)
    assert ("empty" if code == 2 else "holds the campaign") in refuses(gm, f"publish {folder}", code)


def test_a_link_to_the_campaign_counts_as_the_campaign(gm):
    Path("site").mkdir()
    Path("site/ours.db").symlink_to(gm.location)
    assert "holds the campaign" in refuses(GM("site/ours.db", gm.folder), "publish site", 3)


def test_an_address_that_only_the_gm_had_is_not_kept_for_players(demo):
    demo.do("revise Mira --name 'The Traitor'")
    demo.text("publish site --gm")
    demo.do("undo")
    demo.text("publish site")
    assert not list(Path("site").glob("*traitor*"))


def test_pages_are_known_by_their_own_mark(demo):
    demo.text("publish mine --gm")
    demo.text("publish mine --gm")
    Path("site").mkdir()
    (bandit,) = Path("mine").glob("*bandit*")
    Path("site", bandit.name).write_bytes(bandit.read_bytes().replace(b"\n", b"\r\n"))
    assert demo.json("publish site")["removed"] == [bandit.name]
    assert not list(Path("site").glob("*bandit*"))


@pytest.mark.parametrize("stray", ["old/index.html", "old/deeper/page.html", "copy.html"])
def test_a_stray_page_of_the_gm_s_stops_the_players_site(demo, stray):
    demo.text("publish mine --gm")
    Path("site", stray).parent.mkdir(parents=True)
    shutil.copy("mine/index.html", f"site/{stray}")
    assert stray.partition("/")[0] in refuses(demo, "publish site", 3)


def test_a_file_that_has_not_changed_is_left_alone(demo):
    def identities():
        return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path("site").iterdir()}

    demo.text("publish site")
    Path("site/style.css").write_bytes(Path("site/style.css").read_bytes().replace(b"\n", b"\r\n"))
    before = identities()
    assert demo.text("publish site").startswith("Wrote 0 files. 12 had not changed.")
    assert identities() == before
    demo.do("grant Garrick Whetstone --unlisted --session 5")
    answer = demo.json("publish site")
    touched = {name for name, identity in identities().items() if identity != before[name]}
    assert touched == set(answer["written"]) - set(answer["unchanged"])
    assert "Whetstone" in Path("site/session-5.html").read_text()
    assert touched.isdisjoint(["style.css", "session-1.html"])


@pytest.mark.parametrize("options", ["", "--gm"])
def test_another_campaign_s_site_is_refused_and_a_copy_of_this_one_is_not(demo, options):
    other, restored = (GM(demo.folder / name, demo.folder) for name in ("other.db", "restored.db"))
    other.text("demo")
    demo.text(f"publish site {options}")
    assert "another campaign" in refuses(other, f"publish site {options}", 2)
    demo.text("export saved.jsonl")
    restored.text("restore saved.jsonl")
    restored.do("award Mira --xp 1")
    restored.colleague("Kim").text(f"publish site {options} --as-of session:1")


def test_a_site_of_release_2_names_no_campaign_and_is_adopted(demo):
    other = GM(demo.folder / "other.db", demo.folder)
    other.text("init Elsewhere")
    for name in ("index.html", "session-9.html"):
        digest = sha256(b"<p>Old").hexdigest()
        demo.file(f"site/{name}", f"<!-- registrar wrote {name} for players, sha256 {digest} -->\n<p>Old")
    assert demo.json("publish site")["removed"] == ["session-9.html"]
    assert "another campaign" in refuses(other, "publish site", 2)


def test_somebody_s_copy_of_a_players_page_is_left_alone(demo):
    demo.text("publish site")
    shutil.copy("site/session-1.html", "site/keepsake.html")
    assert demo.json("publish site")["removed"] == []


@pytest.mark.parametrize("folder", ["old/players", "old/gm", "old", "old/players --gm", "old/players/mine --gm"])
def test_a_site_of_release_1_is_refused_with_the_way_out(upgraded, folder):
    while (answer := upgraded.type(f"publish {folder}")).code:
        assert answer.err == refuses(upgraded, f"publish {folder}", 2)
        shutil.rmtree(re.match(r"Release 1.0 published (.*?), .* Delete that folder", answer.err)[1])
    assert not list(Path(folder.split()[0]).glob("**/*spy*"))
    assert len(list(Path("old").glob("*/.registrar-site.json"))) < 2


def test_so_is_one_that_lost_its_list_of_files(upgraded):
    Path("old/gm/.registrar-site.json").unlink()
    assert "any other page of an old site" in refuses(upgraded, "publish old/gm", 2)


def test_awkward_names_get_their_own_safe_pages(gm):
    names = ["../index", "Index", "CON", "<b>Ash</b>", "Zoe", "Zoë", "李小龍", "n" * 200]
    for name in names:
        gm.do(["enroll", name, "--squad", "sage", *EVEN.split()])
    gm.text("publish site")
    pages = sorted(gm.folder.glob("site/cadet-*.html"))
    assert sorted(path.name for path in gm.folder.iterdir()) == ["campaign.db", "site"]
    assert [html.unescape(re.search("<h1>([^<]*)</h1>", page.read_text())[1]) for page in pages] == names


def test_an_empty_campaign_has_a_front_page(gm):
    gm.text("publish site")
    assert "Nobody has joined" in (gm.folder / "site/index.html").read_text()
