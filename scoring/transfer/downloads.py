"""The two downloads, which the pages and the API both give."""

from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from scoring.matches.models import Match
from scoring.players.models import Identity
from scoring.transfer import document, exporting, personal, quotas
from scoring.web import addresses

PRIVATE = {"Cache-Control": "no-store"}


def match_file(request: HttpRequest, match: Match) -> HttpResponse:
    """Raises `RefusedError` if it may not be had yet."""
    quotas.an_export(request)
    content = document.write(exporting.export(match, _site(request)))
    disposition = content_disposition_header(True, exporting.file_name(match))
    headers = PRIVATE | {"Content-Disposition": disposition}
    return HttpResponse(content, content_type="application/json", headers=headers)


def own_data(request: HttpRequest, identity: Identity) -> FileResponse:
    quotas.an_archive(identity)
    return FileResponse(
        personal.archive(identity, _site(request)),
        as_attachment=True,
        filename=f"carrom-data-{timezone.localdate()}.zip",
        content_type="application/zip",
        headers=PRIVATE,
    )


def _site(request: HttpRequest) -> str:
    return addresses.public_url(request, "/").rstrip("/")
