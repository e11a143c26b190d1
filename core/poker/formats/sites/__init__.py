"""The sites that write hand histories as text. To add one, write its table and list it here."""

from core.poker.formats.sites.eight_eight_eight import EIGHT_EIGHT_EIGHT
from core.poker.formats.sites.ggpoker import GGPOKER
from core.poker.formats.sites.ignition import IGNITION
from core.poker.formats.sites.partypoker import PARTYPOKER
from core.poker.formats.sites.pokerstars import POKERSTARS
from core.poker.formats.sites.winamax import WINAMAX

SITES = (POKERSTARS, GGPOKER, IGNITION, WINAMAX, EIGHT_EIGHT_EIGHT, PARTYPOKER)
