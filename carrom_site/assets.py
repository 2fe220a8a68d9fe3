"""Static files, served from the apps' own folders so that there is nothing to collect."""

import hashlib
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from wsgiref.headers import Headers

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified


def add_cache_headers(headers: Headers, path: str, url: str) -> None:
    # At an address with no version, a browser asks each time whether its copy is still good. The
    # tag is weak because it stands for the compressed bytes as well.
    headers["Cache-Control"] = "no-cache"
    if Path(path).is_file():
        headers["ETag"] = f'W/"{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]}"'


class NotModifiedMiddleware:
    """WhiteNoise's 304 is an empty stream, of which gzip would make a body of twenty bytes."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.streaming and response.status_code == HTTPStatus.NOT_MODIFIED:
            return HttpResponseNotModified(headers={"ETag": response["ETag"]})
        return response
