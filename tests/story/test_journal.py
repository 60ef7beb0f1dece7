from tests.gm import EVEN
from tests.secrets.players import everything

SHADE = f"enroll Shade --squad scout {EVEN} --npc --approve"


def notes(gm, options=""):
    return [(each["text"], each["secret"]) for each in gm.json(f"journal {options}")["entries"]]


def test_the_journal_is_filtered_and_follows_a_rename(evening):
    evening.given("site approve Old --kind other", 'deploy Ben --to "Glass Marsh"')
    seq = evening.do('note "Café owes us" --about ada --about marsh')
    evening.given("session start --on 2026-01-17", "note Locked --about old", "revise Ada --name Adele")
    assert evening.json("journal --about Adele")["entries"] == [
        {
            "seq": seq,
            "date": "2026-01-10",
            "session": 1,
            "story_date": "1 March 1888",
            "text": "Café owes us",
            "about": ["Adele", "Glass Marsh"],
            "secret": False,
            "on": None,
        }
    ]
    for options in ('--about "glass marsh"', "--search CAFÉ", "--session 1", "--as-of 2026-01-16"):
        assert notes(evening, options) == [("Café owes us", False)]
    assert notes(evening, "--about Old") == [("Locked", False)]
    assert "Did you mean Adele?" in evening.fails("note Hm --about Adelle")


def test_a_note_takes_its_place_in_a_history_and_a_recap(evening):
    evening.given("award Ada --xp 1", "note Between --about Ada", "award Ada --xp 2", "note Apart --about Ben")
    assert [each["summary"] for each in evening.history("Ada")[-3:]] == [
        "Gained 1 XP.",
        "Noted: Between.",
        "Gained 2 XP.",
    ]
    assert "gained 1 XP.\n- Between\n- **Ada** gained 2 XP.\n- Apart\n" in evening.text("recap")


def test_a_note_about_a_hidden_npc_is_secret_until_it_is_revealed_itself(evening):
    evening.do(SHADE)
    answer = evening.json("note Turncoat --about Shade --about Ada")
    (entry,) = answer["entries"]
    assert entry["secret"]
    evening.do("reveal Shade")
    assert "Turncoat" not in everything(evening)
    assert "**Secret:** Turncoat" in evening.text("recap --gm")
    assert [each["secret"] for each in evening.history("Ada") + evening.log() if each["kind"] == "noted"] == [True] * 2
    assert "Turncoat" in evening.text(f"reveal {entry['seq']} --on 2026-01-12")
    assert "Turncoat" in evening.text("recap")
    assert "Turncoat" not in evening.text("recap --as-of 2026-01-11")
    assert "no secret" in evening.fails(f"reveal {entry['seq']}")
    evening.do("undo")
    assert notes(evening) == [("Turncoat", True)]


def test_a_revealed_note_does_not_name_whom_players_have_not_met(evening):
    evening.do(SHADE)
    evening.do(f"reveal {evening.do('note Footprints --about Shade')}")
    assert "Footprints" in (seen := everything(evening))
    assert "Shade" not in seen


def test_a_note_about_what_only_npcs_know_is_secret(evening):
    evening.given(SHADE, "arrive Shade --at Lair --kind other", "deploy Shade --to Heist")
    evening.given("note One --about Lair", "note Two --about Heist", "note Three --about Ada", "hide Ada")
    assert notes(evening) == [("One", True), ("Two", True), ("Three", True)]
    assert "Three" not in everything(evening)


def test_no_correction_publishes_a_note(evening):
    seq = evening.do(["note", " -5 gold", "--secret"])
    amended = evening.do(f"amend {seq} --about Ada")
    assert notes(evening, "--about Ada") == [("-5 gold", True)]
    assert f"Entry {amended} took its place" in evening.fails(f"reveal {seq}")
    evening.do(f"reveal {amended}")
    evening.do(f"note Worse --replace {amended}")
    assert notes(evening) == [("Worse", True)]
    assert evening.json(f"redate {seq} --on 2026-01-09")["entries"][0]["secret"]
    evening.do(f"amend {evening.do('note Oops')} --secret")
    assert notes(evening)[-1] == ("Oops", True)


def test_a_number_reveals_a_note_and_not_a_character_with_it_in_their_name(evening):
    seq = evening.do("note Hush --secret")
    evening.given(SHADE.replace("Shade", f'"Agent {seq}"'), f"reveal {seq}")
    assert "Agent" not in everything(evening)
    assert "is not a note" in evening.fails("reveal 1")


def test_a_line_that_starts_with_an_angle_is_a_note_as_typed(evening):
    text = """--json won't "close, # nor “comment” –dash"""
    evening.given(f"  > {text}", ">", f">!{text}")
    evening.text("shell", f"> {text}\n>! {text}\n")
    assert notes(evening) == [(text, False), (text, True)] * 2


def test_a_markdown_file_records_only_its_registrar_blocks(evening):
    page = """\
# Tonight
> A quotation, and my own.
award Ada --xp 1000
````markdown
```registrar
award Ada --xp 2000
```
````
- In a list:
  ```registrar
  award Ada --xp 1
  > Public
  ```

> [!note]
> ~~~Registrar
> award Ada --xp 20
> >! Private
> ~~~

<!--
```registrar
award Ada --xp 3000
```
-->
"""
    evening.text(f"run {evening.file('Tonight.md', page)}")
    assert (evening.numbers("Ada", "xp"), notes(evening)) == (21, [("Public", False), ("Private", True)])
    assert "line 17" in evening.fails(f"run {evening.file('Other.md', page.replace('--xp 20', '--xp x'))}").lower()
    evening.text(["run", evening.file("plain.md", "# Heading\naward Ada --xp 300")])
    assert evening.numbers("Ada", "xp") == 321


def test_the_brief_has_what_a_gm_needs_in_a_screen(bell):
    bell.given('operation open Ferry --objective "Pay the toll" --objective Cross', "operation mark Ferry 2 done")
    bell.given("effect add Tobin Hexed --secret", SHADE, *(f">! Secret {n}" for n in range(30)))
    text = bell.text("brief")
    for expected in ("1 Reed 412", "At Reedwatch Post: Tobin", "Ferry 1: Pay the toll", "under Hexed", "Secret 29"):
        assert expected in text
    assert "Zoë Lund: ready for level 2" in text
    assert "won't cross after dark" in text
    assert "Ferry 2: Cross" not in text
    assert len(text.splitlines()) <= 34
    assert len(bell.json("brief")["secrets"]) == 33
    assert all(f"Secret {n} " in bell.text("brief --full") for n in range(30))


def test_a_long_recap_comes_in_parts_that_each_fit_a_message(evening):
    assert len(evening.json("recap")["parts"]) == 1
    evening.given(*(f"> Line {n} of a long night 🌙" for n in range(200)))
    answer = evening.json("recap")
    assert "\n".join(answer["parts"]) == answer["markdown"]
    assert evening.text("recap").count("----- Part ") == len(answer["parts"]) - 1 >= 2
    evening.given("> " + "word " * 1900, "> x" + "*" * 3000)
    parts = evening.json("recap")["parts"]
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    assert [sum(part.count(text) for part in parts) for text in ("word", "\\*")] == [1900, 3000]


def test_the_story_is_read_on_each_database(anywhere):
    anywhere.given("clock set 1888-03-01", "effect add Ada Chilled --days 1", "note Cold --about Ada", "clock pass 1")
    anywhere.do(f"reveal {anywhere.do('note Colder --about Ada --secret')}")
    told = [(each["summary"], each["secret"]) for each in anywhere.history("Ada")[-3:]]
    assert told == [("Noted: Cold.", False), ("Chilled wore off.", False), ("Noted: Colder.", False)]


def test_taking_back_what_hid_a_note_says_what_players_will_see(evening):
    seq = evening.do("note Scarred --about Ada")
    for hiding, showing in [(f"amend {seq} --secret", "undo"), ("hide Ada", "reveal Ada")]:
        assert "Players will" not in evening.text(hiding)
        assert "- Scarred (about Ada)" in evening.json(showing)["notices"]


def test_a_note_is_reworded_by_amend_and_says_how_to_show_it_again(evening):
    seq = evening.do("note Dor --secret --about Ada")
    assert evening.json(f"amend {seq} --text Door --dry-run")["notices"] == []
    assert "registrar reveal" in evening.text(f"note Door --replace {seq} --dry-run")
    revealed = evening.do(f"reveal {seq}")
    assert f"registrar reveal {revealed + 1}" in evening.text(f"amend {seq} --text '- Door ajar'")
    assert notes(evening, "--about Ada") == [("- Door ajar", True)]


def test_the_brief_says_whom_a_secret_is_about_and_where_the_hidden_are(evening):
    evening.given(SHADE, "deploy Shade --to Heist", 'note "A brother" --about Shade')
    told = [each["text"] for each in evening.json("brief")["secrets"]]
    assert told == ["Shade: A brother", "Shade is hidden. Deployed on Heist"]


def test_the_brief_looks_back_past_a_session_that_has_only_just_started(evening):
    evening.given("> The bell rang", "session start Next")
    assert "The bell rang" in evening.text("brief")
    evening.given("> The ferry sank")
    assert "The bell rang" not in evening.text("brief")


def test_a_search_also_finds_the_notes_on_other_entries(evening):
    def found(options=""):
        entries = evening.json(f"journal --search ferry {options}")["entries"]
        return [(each["text"], each["about"], each["on"], each["secret"]) for each in entries]

    evening.given("> The ferry is late", 'award --all --xp 5 --note "Saved the ferry" --gm-note "Ferryman lied"')
    evening.do(f"void {evening.do('award Ada --xp 1 --note Ferry')} --note Ferry")
    evening.do(f"amend {evening.do('grant Ben Ration --note Ferry')} --note 'From the ferry'")
    evening.given("effect add Ada Hexed --secret --note Ferry", "session start Next --on 2026-01-17 --note Ferry")
    assert found() == [
        ("The ferry is late", [], None, False),
        ("Saved the ferry", ["Ada", "Ben"], "Gained 5 XP.", False),
        ("Ferryman lied", ["Ada", "Ben"], "Gained 5 XP.", True),
        ("From the ferry", ["Ben"], "Received Ration.", False),
        ("Ferry", ["Ada"], "Gained the effect Hexed (secret).", True),
        ("Ferry", [], "Started session 2: Next.", False),
    ]
    assert found("--session 2") == found()[5:]
    assert found("--as-of session:1") == found()[:5]
    assert found("--about Ben") == found()[1:4]
    assert "Saved the ferry\n       About Ada and Ben: Gained 5 XP.\n" in evening.text("journal --search 'ben ferry'")
    assert notes(evening) == [("The ferry is late", False)]


def test_a_search_looks_only_in_the_text_and_the_names(evening):
    evening.given("revise Ada --name Zoë", "note Quiet --about Zoë")
    for command in ("journal", "log"):
        assert evening.json(f"{command} --search zoe")["entries"]
        for word in ("March", "January", "2026", "Sam", "clock-set"):
            assert [
                each for each in evening.json(f"{command} --search {word}")["entries"] if "Quiet" in str(each)
            ] == []
