"""Requests, answers, links and corrections at random, against a model that keeps only a purse and a list."""

from random import Random

import pytest

from ledger.errors import InputError
from projections.application.application import Application, Gm
from projections.application.requests.commands import Invite
from projections.application.requests.invitations import hash_of, invitation_of
from tests.requests.table import Sender, invite

# The random campaigns leave these kinds to this test.
KINDS = {"request-sent", "request-granted", "request-declined", "request-withdrawn"}
KINDS |= {"player-invited", "invitation-revoked"}
RATION = 5


class Model:
    def __init__(self, gm, luck):
        self.gm, self.luck, self.kim = gm, luck, Sender(gm, "Kim")
        self.quantities, self.answers, self.token, self.is_trusted, self.link_entries = {}, {}, None, False, []

    def _some_waiting(self):
        return self.luck.choice([number for number in self.quantities if number not in self.answers] or [None])

    def _last_entry(self):
        return self.gm.rows()[-1].seq

    def ask(self):
        quantity = self.luck.randint(1, 4)
        number = self.kim.ask(f"buy Mira Ration --quantity {quantity}").request
        self.quantities[number] = quantity
        if self.token and self.is_trusted:
            self.answers[number] = "granted", self._last_entry()

    def answer(self):
        if number := self._some_waiting():
            status = self.luck.choice(["granted", "declined", "withdrawn"])
            if status == "withdrawn":
                self.kim.withdraw(number)
            else:
                self.gm.do(f"request {'grant' if status == 'granted' else 'decline'} {number}")
            self.answers[number] = status, self._last_entry()

    def void_an_answer(self):
        if self.answers:
            self.gm.do(f"void {self.answers.pop(self.luck.choice(list(self.answers)))[1]}")

    def move_an_answer(self):
        if self.answers:
            self.gm.text(f"redate {self.luck.choice(list(self.answers.values()))[1]} --on 2026-02-02")

    def invite(self):
        self.is_trusted = self.luck.random() < 0.3
        self.token = invite(self.gm, "Kim", trusted=self.is_trusted)
        self.link_entries.append(self._last_entry())

    def revoke(self):
        try:
            Application.at(self.gm.location).execute(Gm("Sam"), Invite("Kim", revoke=True))
            self.link_entries.append(self._last_entry())
        except InputError:
            assert self.token is None
        self.token = None

    def void_a_link_and_bring_it_back(self):
        if self.link_entries:
            self.gm.do(f"void {(seq := self.luck.choice(self.link_entries))}")
            self.token = None if seq == self.link_entries[-1] else self.token
            self.check()
            self.gm.do("undo")

    def check(self):
        statuses = {number: self.answers.get(number, ["waiting"])[0] for number in self.quantities}
        spent = sum(RATION * self.quantities[number] for number in statuses if statuses[number] == "granted")
        assert {each["request"]: each["status"] for each in self.gm.json("request list --all")["requests"]} == statuses
        assert self.gm.numbers("Mira", "credits") == 1000 - spent
        with self.kim.app.campaign(Gm("Sam")) as campaign:
            link = invitation_of(campaign, "kim")
        assert (link and link.token_hash) == (self.token and hash_of(self.token))


@pytest.mark.parametrize("seed", range(2))
def test_the_purse_the_answers_and_the_link_are_those_of_the_model(table, seed):
    model = Model(table, luck := Random(seed))
    steps = [model.ask, model.ask, model.answer, model.answer, model.void_an_answer, model.move_an_answer]
    steps += [model.invite, model.revoke, model.void_a_link_and_bring_it_back]
    for step in luck.sample(steps * 5, len(steps) * 5):
        step()
        model.check()
    assert table.json("verify")["ok"]
    assert KINDS - {row.kind for row in table.rows()} == set()
    table.text("export log.jsonl")
    table.text("--db again.db restore log.jsonl")
    assert table.json("--db again.db request list --all") == table.json("request list --all")
