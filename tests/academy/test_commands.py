"""What only a whole command shows: its advice and its views."""


def test_a_refusal_gives_the_numbers_and_the_way_out(term):
    message = term.fails("level-up Zoë", 1)
    assert "Zoë Lund cannot level up while deployed on Glass Marsh (since 2026-01-10)." in message
    assert 'The deployment is entry 11. Record the arrival first: registrar arrive "Zoë Lund" --at SITE' in message


def test_with_no_terminal_what_is_missing_is_a_usage_error(gm):
    assert "--squad, --con, --agi, --dex, --int and --spr" in gm.fails("enroll Ada --str 10")


def test_a_site_is_listed_with_its_kind(gm):
    gm.do("site approve 'Old Temple' --kind 'temple archive'")
    assert gm.json("site list")["sites"][1] == {"name": "Old Temple", "kind": "temple-archive", "status": "open"}
