import re
from pathlib import Path

import pytest
from django.template import engines

ROOT = Path(__file__).parents[3]


def render(call):
    imports = '{% from "ui/marks.html" import die, windows %}{% from "ui/forms.html" import field %}'
    return engines.all()[0].from_string(imports + "{{ " + call + " }}").render()


@pytest.mark.parametrize(
    ("value", "most", "lit", "dark"),
    [(2, 3, 2, 1), (0, 0, 0, 0), (-4, 3, 0, 3), (7, 5, 7, 0), (500, 1000, 20, 20), (1, 1000, 1, 39)],
)
def test_windows_light_one_for_each_point_and_scale_past_forty(value, most, lit, dark):
    html = render(f"windows({value}, {most})")
    assert (html.count('<i class="lit">'), html.count("<i>")) == (lit, dark)


def test_a_d6_has_pips_and_says_what_it_is():
    html = render("die(3, kind='signature', kept=false)")
    assert "#pips-3" in html
    assert 'aria-label="signature d6: 3, dropped"' in html


def test_other_dice_have_numerals():
    assert ">3</span>" in render("die(3, 10)")


def test_a_field_escapes_what_was_typed_and_points_to_its_error():
    html = render("""field("name", "Name", '"><b>', error="Too long.", attrs={"placeholder": '"><b>'})""")
    assert "<b>" not in html
    assert 'aria-describedby="field-name-error" aria-invalid="true"' in html
    assert 'id="field-name-error">Too long.' in html


def test_a_field_keeps_a_zero():
    assert 'value="0"' in render("field('armor', 'Armor', 0)")


def test_every_icon_that_a_template_names_is_drawn():
    drawn = set(re.findall(r'id="([\w-]+)"', (ROOT / "static/img/icons.svg").read_text()))
    source = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    named = set(re.findall(r"""(?:\bicon\(|\bglyph=)["']([\w-]+)["']""", source))
    assert named
    assert named - drawn == set()
