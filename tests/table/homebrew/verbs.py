"""Using the homebrew pages as a browser does: read the form that was sent, change some of it, send it back."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.homebrew import rules_of
from campaigns.models import Campaign, Entry
from rules.packs import yaml_text
from tests.support.cast import post


class Inputs(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.within, self.name = {}, "", ""
        self.feed(html[html.index('<form id="rule-form"') :].partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("textarea", "select"):
            self.within, self.name = tag, attrs["name"]
            self.values[self.name] = [""] if tag == "textarea" else []
        elif tag == "option" and ("selected" in attrs or not self.values[self.name]):
            self.values[self.name] = [attrs["value"]]
        elif tag == "input" and (attrs["type"] != "checkbox" or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs["value"].replace("\n", ""))

    def handle_data(self, data):
        if self.within == "textarea":
            self.values[self.name] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self.within = "" if tag == self.within else self.within


def form_at(client, campaign, page):
    response = client.get(f"{campaign.url}homebrew/{page}")
    assert response.status_code == 200
    return Inputs(response.text).values


def send(client, campaign, page, changes=(), to="save", form=None):
    form = form or form_at(client, campaign, page)
    section = page.partition("/")[0].partition("?")[0]
    url = f"{campaign.url}homebrew/{section}/{to}"
    return client.post(url, {**form, **dict(changes)}, headers={"HX-Request": "true"})


def write(client, campaign, page, changes):
    """Returns the rule that was saved."""
    response = send(client, campaign, page, changes)
    assert response.status_code == 200, response.text
    return named(campaign, changes["name"], page.partition("/")[0])


def rules(campaign):
    return rules_of(Campaign.objects.get(pk=campaign.pk))


def own(campaign):
    return [pack.model_dump(mode="json", exclude_defaults=True) for pack in rules(campaign).packs[1:]]


def named(campaign, name, section="moves"):
    return next((rule for rule in rules(campaign).sections[section].values() if rule.name == name), None)


def upload(client, campaign, pack, to="upload"):
    text = pack if isinstance(pack, bytes) else yaml_text.dump({"game": campaign.game, **pack}).encode()
    sent = {"pack": SimpleUploadedFile("pack.yaml", text)}
    return client.post(f"{campaign.url}homebrew/{to}", sent, headers={"HX-Request": "true"})


def last_entry(campaign):
    return Entry.objects.filter(campaign=campaign).latest("seq")


def undo(client, campaign):
    assert post(client, campaign, "undo", entry=last_entry(campaign).id).status_code == 200


def error(response):
    found = response.json()["error"]
    return found.get("field", ""), found["message"]


def fresh(seat):
    return type(seat).objects.get(pk=seat.pk)


def move(name, **fields):
    return {"id": f"homebrew/moves/{name.lower()}", "name": name, **fields}
