"""For views that take a form. One that is sent twice, by a tap or a reload, makes one thing."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from scoring.web.models import Submission

#: For a view that shows a form and takes it back.
form_page = require_http_methods(["GET", "HEAD", "POST"])
FIELD = "form_id"
#: Later than this, whoever goes back to a form and sends it unchanged means to.
REMEMBERED = timedelta(minutes=2)

View = Callable[..., HttpResponse]


def once(view: View) -> View:
    """For a view that redirects once it has made something, and whose form has `{% form_id %}`.

    The same form with the same values is led where it was the first time. A visitor with no
    session cannot be known again, and could not open what the first one made.
    """

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not (FIELD in request.POST and request.session.session_key):
            return view(request, **kwargs)
        sent = f"{request.session.session_key} {request.path} {request.POST.urlencode()}"
        Submission.objects.filter(at__lt=timezone.now() - REMEMBERED).delete()
        with transaction.atomic():
            # A twin that is still being answered holds this key, so this one waits for it here.
            first, new = Submission.objects.get_or_create(digest=sha256(sent.encode()).hexdigest())
            if not new:
                return HttpResponseRedirect(first.led_to)
            response = view(request, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                first.led_to = response.url
                first.save()
            else:
                first.delete()
            return response

    return guarded
