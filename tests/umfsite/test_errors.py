"""Error pages, and what the log says and keeps to itself."""

import io
import logging

import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import OperationalError
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from umfsite import urls as site
from umfsite.urls import handler400, handler403, handler404, handler500  # noqa: F401

FAULTS = {"400": BadRequest, "403": PermissionDenied, "500": ZeroDivisionError, "503": OperationalError}

pytestmark = pytest.mark.urls(__name__)


def trouble(request, **parameters):
    if fault := FAULTS.get(request.GET.get("fault")):
        raise fault("the inner reason")
    return HttpResponse()


urlpatterns = [
    path("door/<campaign_id>/<code>", trouble),
    path("api/trouble", trouble),
    path("c/<campaign_id>/safety/trouble", trouble),
    *site.urlpatterns,
]


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


@pytest.fixture
def log():
    """What the product's own handler writes."""
    handler = next(handler for handler in logging.getLogger().handlers if handler.name == "stderr")
    text = io.StringIO()
    before = handler.setStream(text)
    yield text
    handler.setStream(before)


@pytest.mark.parametrize("status", FAULTS)
def test_a_fault_is_a_styled_page_or_the_apis_error_and_gives_nothing_away(client, status):
    page, api = (client.get(f"{address}?fault={status}") for address in ("/door/a/b", "/api/trouble"))
    assert page.status_code == api.status_code == int(status)
    assert "/static/css/" in page.text and f"Error {status}" in page.text
    assert set(api.json()["error"]) == {"code", "message"}
    assert "inner reason" not in page.text + api.text


def test_an_unknown_address_is_404_in_either_shape(client):
    assert "Error 404" in client.get("/nowhere").text
    assert client.get("/api/nowhere").json()["error"]["code"] == "not_found"


@pytest.mark.parametrize(("checks", "query", "status"), [(True, "", 403), (False, "?fault=503", 503)])
def test_a_write_that_fails_says_not_saved_as_a_page_and_to_the_pages_script(checks, query, status):
    client = Client(enforce_csrf_checks=checks)
    page, scripted = (client.post(f"/door/a/b{query}", headers=headers) for headers in ({}, {"HX-Request": "true"}))
    assert page.status_code == scripted.status_code == status
    assert "<h1>Not saved</h1>" in page.text and scripted.json()["error"]["message"].startswith("Not saved")


def test_healthz_makes_no_query(client):
    # Without the db fixture, any query is an error.
    assert (client.get("/healthz").status_code, client.get("/readyz").status_code) == (200, 500)


@pytest.mark.parametrize("status", ["200", *FAULTS])
def test_a_line_names_the_route_and_the_campaign_but_no_code_key_or_query(client, log, db, status):
    client.get(f"/door/c0ffee/SECRET?fault={status}&q=SECRET", headers={"Cookie": "umf_device=SECRET"})
    assert f"GET /door/c0ffee/<code> {status} " in log.getvalue()
    assert ("ZeroDivisionError" in log.getvalue()) == (status == "500")
    Client(enforce_csrf_checks=True).post("/door/c0ffee/SECRET")
    client.get("/door/c0ffee/SECRET/mistyped", headers={"Authorization": "Bearer SECRET"})
    assert "403" in log.getvalue() and "404" in log.getvalue()
    assert "SECRET" not in log.getvalue()


@pytest.mark.parametrize("status", ["200", *FAULTS])
def test_safety_tools_leave_no_line_whatever_happens(client, log, status):
    assert client.post(f"/c/1/safety/trouble?fault={status}").status_code == int(status)
    assert Client(enforce_csrf_checks=True).post("/c/1/safety/trouble").status_code == 403
    assert client.get("/c/1/safety/mistyped").status_code == 404
    assert log.getvalue() == ""
