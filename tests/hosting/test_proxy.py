"""Several servers, and what they believe of a proxy."""

import json
import os
import subprocess
from contextlib import contextmanager, suppress

import pytest
import requests

from tests.hosting.stored import column, log_of
from tests.hosting.tables import CSRF, Table
from tests.support.servers import free_port, wait_for
from umfsite.server import network

CADDYFILE = """\
{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}}
{url} {{
    tls internal
    reverse_proxy {servers} {{
        lb_policy round_robin
        lb_try_duration 5s
    }}
}}
"""


@contextmanager
def caddy(folder, url, servers):
    """Yields the certificate of the authority that this Caddy made for itself."""
    (folder / "Caddyfile").write_text(CADDYFILE.format(url=url, servers=" ".join(server.url for server in servers)))
    homes = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    authority = folder / "caddy/pki/authorities/local/root.crt"

    def answers():
        with suppress(OSError):
            return requests.get(f"{url}/healthz", verify=str(authority), timeout=5).ok

    with subprocess.Popen(["caddy", "run"], cwd=folder, env={**os.environ, **homes}) as process:
        try:
            wait_for(answers)
            yield str(authority)
        finally:
            process.kill()


@pytest.mark.postgresql
@pytest.mark.needs("Caddy")
def test_two_servers_start_together_and_share_a_table_behind_caddy(make_server, cluster, tmp_path):
    url = f"https://localhost:{free_port()}"
    shared = {"DATABASE_URL": cluster.new_database(), "UMF_URL": url, "UMF_TRUSTED_PROXIES": "127.0.0.1"}
    servers = [make_server(**shared).launch() for _ in range(2)]
    for server in servers:
        server.wait_until_up()
    assert column(servers[0], "SELECT max(n) FROM (SELECT count(*) n FROM django_migrations GROUP BY app, name) t") == [
        1
    ]

    with caddy(tmp_path, url, servers) as authority:
        table = Table(url, verify=authority)
        assert f"{url}/join/" in table.started.text
        assert "Secure" in table.started.headers["Set-Cookie"] and "Strict-Transport-Security" in table.started.headers
        with table.listen() as stream:
            # As JSON, the last is too long for one notification.
            texts = [*"abcde", "🎲" * 500]
            assert all(table.write(text).ok for text in texts)
            assert all("/do 200" in server.log for server in servers)
            assert stream.reach(log_of(servers[0])[-1]) == log_of(servers[0])
            assert json.loads(stream.data[-1])["text"].endswith(texts[-1])

            (holder,) = [server for server in servers if "/stream 200" in server.log]
            holder.kill()
            assert table.write("After one has died").ok
            assert stream.reach(log_of(holder)[-1]) == log_of(holder)
    for log in (server.log for server in servers):
        assert "ERROR" not in log and table.join_code not in log and table.cookies["umf_device"] not in log


@pytest.mark.sqlite
def test_proxy_headers_count_only_from_a_trusted_proxy(make_server, shared_server):
    def thinks_it_is_https(server):
        table = Table(server.url)
        page = table.get(f"{table.path}log", headers={"X-Forwarded-Proto": "https"})
        return next(cookie.secure for cookie in page.cookies if cookie.name == "umf_device")

    trusting = make_server(used=True, UMF_TRUSTED_PROXIES="10.0.0.0/8, 127.0.0.1").start()
    assert (thinks_it_is_https(trusting), thinks_it_is_https(shared_server)) == (True, False)


@pytest.mark.sqlite
def test_an_https_address_does_not_loop_behind_a_proxy_that_nobody_listed(make_server):
    server = make_server(used=True, UMF_URL="https://umf.example.org").start()

    def home(host):
        return requests.get(server.url, headers={"Host": host, "X-Forwarded-Proto": "http"}, allow_redirects=False)

    assert home("umf.example.org").status_code == 200
    assert home("other.example.org").status_code == 400
    assert "Traceback" not in server.log


@pytest.mark.sqlite
def test_lan_prints_a_qr_code_and_gives_a_gm_on_localhost_links_for_phones(make_server):
    addresses = network.lan_addresses()
    server = make_server(used=True).start("--lan")
    if addresses:
        address = f"http://{addresses[0]}:{server.port}"
        assert address in server.log and "█" in server.log
        assert f"{address}/join/" in Table(server.url).started.text
        assert server.run("gm-link", "Night Shift").stdout.startswith(f"{address}/key#")
    else:
        assert "Found no network address" in server.log


@pytest.mark.sqlite
def test_one_server_takes_players_on_the_network_and_through_a_tunnel(make_server):
    public = "https://laptop.example.org"
    server = make_server(UMF_URL=public, UMF_TRUSTED_PROXIES="127.0.0.1").start("--lan")
    gm = Table(server.url)
    invitation = gm.get(f"{gm.path}invite").text
    assert f"{public}/join/{gm.join_code}" in invitation
    for address in network.lan_addresses()[:1]:
        assert f"http://{address}:{server.port}/join/{gm.join_code}" in invitation and "on this Wi-Fi" in invitation

    def join(origin, **proxy):
        headers = {"Host": origin.partition("//")[2], "Origin": origin, "X-CSRFToken": CSRF, **proxy}
        options = {"headers": headers, "cookies": {"csrftoken": CSRF}, "allow_redirects": False}
        reply = requests.post(f"{server.url}/join/{gm.join_code}/seat", {"name": "Olive"}, **options)
        secure = next(cookie.secure for cookie in reply.cookies if cookie.name == "umf_device")
        return reply.status_code, secure, "Strict-Transport-Security" in reply.headers

    assert join("http://192.168.1.20:8000") == (303, False, False)
    assert join(public, **{"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}) == (303, True, True)
    assert join(public) == (303, True, True)
