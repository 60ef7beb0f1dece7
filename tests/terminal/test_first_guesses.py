"""What a GM types before reading any help."""


def test_two_stats_with_a_comma(academy):
    academy.given("award Ada --xp 1000", "level-up Ada --train STR,con")
    assert academy.numbers("Ada", "STR", "CON", "class_credits") == [13, 13, 0]


def test_one_word_of_an_item_or_a_site(academy):
    academy.given(
        'site approve "Reedwatch Post"', "buy Ada sabre --equip", "grant Ada charm", "arrive Ada --at reedwatch"
    )
    academy.given('grant Ben "Old Sabre"', "grant Ben Charm --unlisted", "drop Ben sabre")
    ada = academy.sheet("Ada")
    assert ([each["item"] for each in ada["inventory"]], ada["site"]) == (
        ["Training Sabre", "Ox Charm"],
        "Reedwatch Post",
    )
    assert [each["item"] for each in academy.sheet("Ben")["inventory"]] == ["Charm"]
    assert 'could be "Training Sabre" or "Old Sabre"' in academy.fails("buy Ben sabre")


def test_damage_with_a_bare_number_answers_with_the_command(academy):
    assert "registrar damage Ada Ben --hp 5" in academy.fails("damage Ada Ben 5")
    assert "registrar heal --all --hp 5" in academy.fails("heal --all 5")


def test_a_wrong_field_suggests_a_few(academy):
    assert "defense.physical" in academy.fails("explain Ada physical")
    for field in ("attack", "zzz"):
        assert 0 < academy.fails(f"explain Ada {field}").count(",") < 6
