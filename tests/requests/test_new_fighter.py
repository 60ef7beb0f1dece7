from projections.mechanics.asking import NotAllowed
from tests.requests.table import Sender

JOINING = "fighter add Otto --iq 10 --me 10 --ps {} --pp 10 --pe 10 --spd 10 --awareness 10"


def test_only_a_gm_gives_a_new_fighter_an_attribute_over_30(table):
    kim = Sender(table, "Kim")
    assert kim.stopped(NotAllowed, JOINING.format(31)) == "Only a GM can give an attribute over 30."
    assert kim.status(JOINING.format(30)) == "waiting"
    table.do(JOINING.format(999))
