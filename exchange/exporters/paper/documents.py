"""What goes on each kind of paper. The templates in a game's paper/ folder draw what differs between the games."""

import base64
from functools import partial
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from campaigns.homebrew import rules_of
from campaigns.links.drawing import draw_for_paper
from campaigns.missions.queries import board_for
from campaigns.models import Limit, Portrait, Role, Seat, Subject, Todo
from campaigns.notes.reading import text_for
from campaigns.people.queries import cards_for
from campaigns.recaps.queries import recap_for
from campaigns.threads.queries import threads_for
from characters.models import SheetNote
from characters.queries import Member, active
from characters.sheet.display import MoveCard
from characters.sheet.ties import Ties
from rules.common.words import without_the
from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.packs.schema.pack import Playbook


class Document(NamedTuple):
    title: str
    html: str


def _written(template: str, title: str, rules: Catalogue, **context: Any) -> Document:
    game = GAMES[rules.game]
    shared = {"title": title, "rules": rules, "game": game, "own": f"{game.templates}/paper/"}
    return Document(title, render_to_string(f"paper/{template}.html", {"campaign": None, **shared, **context}))


def character_sheet(member: Member) -> Document:
    seat, sheet = member.seat, member.sheet
    portrait = Portrait.objects.visible_to(seat).filter(subject_id=member.id).first()
    return _written(
        "sheet",
        member.name,
        sheet.rules,
        campaign=seat.campaign,
        member=member,
        sheet=sheet,
        card=partial(MoveCard, sheet),
        ties=Ties(member),
        notes=SheetNote.objects.visible_to(seat).filter(character_id=member.id).exclude(text="").order_by("private"),
        portrait=base64.b64encode(portrait.image).decode() if portrait else "",
    )


def blank_playbook(rules: Catalogue, playbook: Playbook) -> Document:
    game = GAMES[rules.game]
    sheet = game.sheet(game.load({"playbook": playbook.id}), rules, {})
    return _written("playbook", f"The {without_the(playbook.name)}", rules, playbook=playbook, sheet=sheet)


def basic_moves(rules: Catalogue) -> Document:
    return _written("handout", "Moves for everyone", rules)


def session_brief(gm: Seat) -> Document:
    """The GM's brief for the session being played, or else the next."""
    campaign, board = gm.campaign, board_for(gm)
    number = campaign.session + (campaign.session_started is None)
    roles = Role.objects.visible_to(gm).filter(mission=board.current.mission) if board.current else Role.objects.none()
    others = Subject.objects.visible_to(gm).exclude(kind=Subject.Kind.CHARACTER)
    cast = others.filter(profile__in_scene=True) | others.filter(pk__in=roles.values("subject_id"))
    recap = recap_for(gm, number - 1) if number > 1 else None
    return _written(
        "brief",
        f"Session {number}",
        rules_of(campaign),
        campaign=campaign,
        seat=gm,
        party=active(gm),
        board=board,
        recap=recap,
        write_up=draw_for_paper(text_for(gm, recap.write_up)) if recap and recap.write_up else "",
        threads=list(threads_for(gm).filter(used_up=None)),
        todos=Todo.objects.visible_to(gm).filter(done=False).order_by("created"),
        limits=Limit.objects.visible_to(gm).order_by("kind", "text"),
        cast=cards_for(gm, cast.order_by("name", "id")),
    )
