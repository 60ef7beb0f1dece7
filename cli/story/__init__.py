"""The journal, operations, stashes and the clock on the command line."""

from cli.games import Offer

OFFER = Offer(package=__name__)
