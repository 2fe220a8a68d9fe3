from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def replay(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect("matches:match", slug)
