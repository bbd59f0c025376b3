"""The links that the tools offer for copying."""

import re
from html import unescape

from aeious.table.table import Table
from aeious_widgets.live.hosts import PageHost
from aeious_widgets.tools.arrivals import sending


def character_link(table, game, who, site):
    return _offered(sending.sending_character, table, site, game, who)


def rules_link(rules, site):
    return _offered(sending.sending_rules, Table(), site, rules)


def night_link(table, game, site):
    return _offered(sending.sending_night, table, site, game)


def _offered(send, table, site, *what):
    host = PageHost(site=site)
    host.table = table
    [link] = re.findall(r'data-copy="([^"]*)"', send(host, *what))
    return unescape(link)
