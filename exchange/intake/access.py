"""Who may see an import: its campaign's GMs, or until it has a campaign, the browser that began it."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.models import Seat
from campaigns.seats.access import digest_of, gm_in, held_seat, seats_on_device
from campaigns.seats.seating import new_token
from exchange.intake.models import ImportJob
from exchange.intake.uploads import FINISHED_LIFE
from rules.common.refusal import missing

_COOKIE = "umf_imports"


def job_for(request: HttpRequest, job_id: str) -> tuple[ImportJob, Seat | None]:
    job = ImportJob.objects.exclude(state=ImportJob.State.DROPPED).filter(pk=job_id).first()
    if job and job.campaign_id:
        held_seat(request, job.campaign_id)
        # To a player it is as if there were none.
        if any(seat.campaign_id == job.campaign_id and seat.is_gm for seat in seats_on_device(request)):
            return job, gm_in(request, job.campaign_id)
    elif job and _COOKIE in request.COOKIES and job.owner == digest_of(request.COOKIES[_COOKIE]):
        return job, None
    raise missing()


def jobs_for(request: HttpRequest, seat: Seat | None) -> QuerySet[ImportJob]:
    jobs = ImportJob.objects.exclude(state=ImportJob.State.DROPPED).order_by("-created")
    if seat:
        return jobs.filter(campaign=seat.campaign_id)
    return jobs.filter(campaign=None, owner=digest_of(request.COOKIES.get(_COOKIE, "")))


def mark_owner(request: HttpRequest, response: HttpResponse) -> str:
    """Give the browser a cookie to find its imports by, and return that cookie's digest."""
    # A token that we don't know is replaced, so that nobody can plant one of their own.
    token = request.COOKIES[_COOKIE] if jobs_for(request, None).exists() else new_token()
    response.set_cookie(_COOKIE, token, FINISHED_LIFE, secure=request.is_secure(), httponly=True, samesite="Lax")
    return digest_of(token)
