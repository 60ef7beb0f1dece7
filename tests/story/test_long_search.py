def test_a_search_past_its_limit_is_refused(academy):
    assert "A search can have 1,000 characters" in academy.fails(["search", "word " * 201])
