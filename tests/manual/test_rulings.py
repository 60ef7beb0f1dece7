import re

from projections.basics.violations import UNWAIVABLE
from tests.gm import ROOT


def test_the_manual_lists_the_rules_that_no_ruling_waives():
    page = (ROOT / "docs/correcting.md").read_text("utf-8")
    table = page.partition("These rules cannot be waived")[2].partition("\n## ")[0]
    assert set(re.findall("`(.+?)`", table)) == UNWAIVABLE
