"""Links to someone who is merged into another."""

from campaigns.changes.recorder import Change
from campaigns.links.index import take_links, waiting_for
from campaigns.models import Link, LinkName, Subject


def follow_merge(change: Change, gone: Subject, kept: Subject) -> None:
    """Lead `gone`'s links to `kept`. Call it while each still has its own audience.

    Only those who knew `gone` may follow them, or a name in a shared page would tell the rest who that really was.
    """
    names = {name.key: name for name in LinkName.objects.filter(target=gone.id)}
    take_links(waiting_for(change.campaign.id, list(names), guesses_too=bool(gone.chosen)), names)
    readers = gone.chosen
    for link in Link.objects.filter(campaign=change.campaign, target=gone.id):
        change.watch(link).target = kept.id
        if not kept.chosen <= readers:
            link.only_for = sorted(pk for pk in readers.characters if link.only_for is None or pk in link.only_for)
        change.save(link)
