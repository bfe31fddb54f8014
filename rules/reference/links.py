"""Where each rule stands in the reference."""

from django.urls import reverse

from rules.packs.catalogue import Catalogue

_OWN_PAGE = {"paths": "rules-path", "playbooks": "rules-playbook", "articles": "rules-article", "tables": "rules-table"}
_SHARED_PAGE = {"spells": "rules-spells", "gear": "rules-gear", "gm_lists": "rules-gm", "foe_tiers": "rules-foes"}


def short_id(rules: Catalogue, rule_id: str) -> str:
    return rule_id.removeprefix(rules.prefix)


def anchor(rule_id: str) -> str:
    return rule_id.partition("/")[2].replace("/", "-") or rule_id


def rule_url(rules: Catalogue, section: str, rule_id: str) -> str:
    if section == "moves":
        return f"{rule_url(rules, 'paths', rules.moves[rule_id].path)}#{anchor(rule_id)}"
    if section in _OWN_PAGE:
        return reverse(_OWN_PAGE[section], args=[rules.game, short_id(rules, rule_id)])
    return f"{reverse(_SHARED_PAGE[section], args=[rules.game])}#{anchor(rule_id)}"
