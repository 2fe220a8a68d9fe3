"""Static files, served from the apps' own folders so that there is nothing to collect."""

import hashlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import cast
from wsgiref.headers import Headers

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from servestatic.middleware import AsyncServeStaticFileResponse, ServeStaticMiddleware


class AssetMiddleware(ServeStaticMiddleware):
    def add_cache_headers(self, headers: Headers, path: str, url: str) -> None:
        # Modules import each other by fixed names, so a browser asks each time whether its copy
        # is still good. The tag is weak because it stands for the compressed bytes as well.
        headers["Cache-Control"] = "no-cache"
        if Path(path).is_file():
            headers["ETag"] = f'W/"{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]}"'

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = await super().__call__(request)
        if not isinstance(response, AsyncServeStaticFileResponse):
            return response
        # Django would gzip a streamed file chunk by chunk, and browsers read only the first.
        chunks = cast("AsyncIterator[bytes]", response.streaming_content)
        content = b"".join([chunk async for chunk in chunks])
        whole = HttpResponse(content, status=response.status_code)
        whole.headers = response.headers
        return whole
