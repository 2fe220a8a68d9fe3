from django.http import Http404, HttpRequest, HttpResponse


def export(request: HttpRequest, slug: str) -> HttpResponse:
    raise Http404


def upload(request: HttpRequest) -> HttpResponse:
    raise Http404
