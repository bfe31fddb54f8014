"""An import among real servers."""

import http.client
import signal
from contextlib import closing

import pytest
import requests

from bench.cases.notes import vault
from rules.common.sizes import GB
from tests.hosting.stored import column
from tests.hosting.tables import Table
from tests.support.servers import wait_for

STATE = "SELECT state FROM exchange_importjob"
IN_SIGHT = (
    "SELECT count(*) FROM exchange_origin o JOIN campaigns_campaign c ON c.id = o.campaign_id WHERE c.stage = 'whole'"
)


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_second_server_finishes_the_import_of_one_that_is_killed(make_server, cluster):
    database = cluster.new_database()
    first, second = (make_server(DATABASE_URL=database).start() for _ in range(2))
    table, file = Table(first.url), vault(200)
    job = table.post(f"{table.path}imports/begin", {"filename": "Vault.zip", "size": len(file)}).json()["url"]
    table.url = second.url
    assert table.post(f"{job}/pieces/0", file).ok
    wait_for(lambda: column(second, STATE) == ["ready"], seconds=90)
    table.url = first.url
    assert table.post(f"{job}/go", {}).ok
    wait_for(lambda: column(second, "SELECT count(*) FROM campaigns_subject") != [0], seconds=90)
    first.stop(signal.SIGKILL)
    assert column(second, IN_SIGHT) == [0]
    wait_for(lambda: column(second, STATE) == ["done"], seconds=120)
    table.url = second.url
    assert column(second, IN_SIGHT) == [200] and "Your notes are in" in table.get(job).text


@pytest.mark.parametrize(
    ("size", "has_key", "is_sent", "status"),
    [(40 * 2**20, True, True, 422), (40 * 2**20, False, False, 401), (GB + 1, True, False, 413)],
)
def test_the_call_takes_more_than_others_do_and_refuses_what_it_can_before_it_is_sent(
    shared_server, size, has_key, is_sent, status
):
    campaign = requests.post(f"{shared_server.url}/api/v1/campaigns", json={"name": "Night Shift"}).json()
    headers = {"Content-Length": str(size), **({"Authorization": f"Bearer {campaign['key']}"} if has_key else {})}
    with closing(http.client.HTTPConnection("127.0.0.1", shared_server.port, timeout=60)) as line:
        line.request("POST", f"/api/v1/campaigns/{campaign['id']}/import", bytes(size * is_sent), headers)
        assert line.getresponse().status == status
