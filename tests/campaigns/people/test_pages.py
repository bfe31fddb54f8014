from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Subject
from campaigns.threads.queries import thread_column
from table.gm_screen.spotlight import spotlight
from tests.campaigns.people.verbs import add, picture
from tests.support.cast import do
from tests.support.factories import CharacterFactory, EntryFactory, SubjectFactory, ThreadFactory


def crowd(campaign, count):
    rows = [SubjectFactory.build(campaign=campaign, name=f"Extra {number:03}") for number in range(count)]
    return Subject.objects.bulk_create(rows)


def thread(gm, text, **columns):
    return ThreadFactory(campaign=gm.campaign, text=text, **columns).id


def test_queries_stay_flat_as_rows_double(gm, gm_client, owner_client, hero):
    def grow(count):
        for number in range(count):
            one = add(gm, f"N{number}", revealed=True, in_scene=True, tags="x", hp={"max": 4}, secrets=["Hush"])
            do(gm, "set_portrait", subject=one.id, image=picture())
            do(gm, "add_secret", subject=hero.id, text="Watched")
            do(gm, "add_relation", source=one.id, text="knows", target=hero.id, secret=False)
            thread(gm, "Owes", kind="entanglement", owner=hero, about=one)

    def counts():
        paths = [gm.campaign.url + path for path in ("people", "people?q=n1", "people/ties", "threads")]
        found = []
        for path in [*paths, f"/people/{hero.id}"]:
            for client in (gm_client, owner_client):
                with CaptureQueriesContext(connection) as queries:
                    assert client.get(path).status_code == 200
                found.append(len(queries))
        with CaptureQueriesContext(connection) as queries:
            gm_client.get(gm.campaign.url)
        return [*found, len(queries)]

    grow(3)
    before = counts()
    grow(3)
    assert counts() == before


def test_the_scene_holds_who_is_here(gm, gm_client):
    add(gm, "Elliot", in_scene=True, hp={"value": 7, "max": 12}, damage="d8", secrets=["Wants the box"])
    add(gm, "Otto")
    do(gm, "start_fight")
    html = gm_client.get(gm.campaign.url).text.partition('id="foes"')[2].partition("</section>")[0]
    assert all(words in html for words in ("Elliot", "Attack d8", "Wants the box", "<b>7</b>"))
    assert "Otto" not in html


def test_the_column_puts_the_longest_unused_first(gm, hero):
    ids = {text: thread(gm, text) for text in ("used last", "used first", "gone before", "gone now")}
    thread(gm, "dread", kind="dread", owner=hero)
    thread(gm, "just jotted")
    do(gm, "use_up_thread", thread=ids["gone before"])
    Campaign.objects.update(session=1)
    do(gm, "use_thread", thread=ids["used first"])
    do(gm, "use_up_thread", thread=ids["gone now"])
    do(gm, "use_thread", thread=ids["used last"])
    assert [one.text for one in thread_column(gm)] == ["just jotted", "dread", "used first", "used last", "gone now"]


def test_the_spotlight_counts_recent_rolls_and_thread_use_but_not_the_undone_or_the_retired(gm, hero):
    wren = CharacterFactory(campaign=gm.campaign, subject__name="Wren").subject
    CharacterFactory(campaign=gm.campaign, subject__name="Old Joe", state={"retired": True})
    Campaign.objects.update(session=4)
    for seq, session in enumerate((1, 1, 1, 2), start=900):
        EntryFactory(campaign=gm.campaign, seq=seq, kind="roll", subject=wren, session=session)
    dread = thread(gm, "Being found out", kind="dread", owner=hero)
    uses = [do(gm, "use_thread", thread=dread) for _ in range(3)]
    do(gm, "undo", entry=uses[-1].id)
    assert [(one.subject, one.rolls, one.threads) for one in spotlight(gm)] == [(wren, 1, 0), (hero, 0, 2)]
