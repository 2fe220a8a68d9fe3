"""Static files, served from the apps' own folders so that there is nothing to collect."""

import hashlib
from http import HTTPStatus
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.http import HttpRequest, HttpResponseNotModified
from whitenoise.middleware import WhiteNoiseMiddleware


class AssetMiddleware(WhiteNoiseMiddleware):
    def add_cache_headers(self, headers: Headers, path: str, url: str) -> None:
        # Modules import each other by fixed names, so a browser asks each time whether its copy
        # is still good. The tag is weak because it stands for the compressed bytes as well.
        headers["Cache-Control"] = "no-cache"
        if Path(path).is_file():
            headers["ETag"] = f'W/"{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]}"'

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> Any:  # type: ignore[override]
        response = WhiteNoiseMiddleware.serve(static_file, request)  # type: ignore[no-untyped-call]
        if response.status_code == HTTPStatus.NOT_MODIFIED:
            # Gzip would make twenty bytes of the empty stream, and a 304 may have no body.
            return HttpResponseNotModified(headers={"ETag": response["ETag"]})
        return response
