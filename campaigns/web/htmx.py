"""What django-htmx's middleware says about a request."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


def htmx(request: HttpRequest) -> HtmxDetails:
    """`request.htmx`, which Django's own request type doesn't declare. It is true if the page's script is asking."""
    details: HtmxDetails = request.htmx  # type: ignore[attr-defined]
    return details
