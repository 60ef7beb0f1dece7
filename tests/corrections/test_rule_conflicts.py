def test_a_house_rule_is_checked_against_the_later_ones(gm):
    march = gm.do("rules set stat_max 13 --on 2026-03-01")
    assert gm.objections("rules set stat_min 20 --on 2026-02-01 --ruling Fiat") == [("rule-conflict", march)]
    relief = gm.do("rules set stat_max 30 --on 2026-04-01")
    may = gm.do("rules set stat_min 20 --on 2026-05-01")
    for correction in (f"void {relief}", f"redate {relief} --on 2026-06-01"):
        assert gm.objections(correction) == [("rule-conflict", may)]
