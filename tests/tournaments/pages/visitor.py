"""Reading a tournament's pages as a visitor does."""

import html
import re

from django.test import Client
from django.urls import reverse

from scoring.players.models import Player


def address(event, route, *args):
    return reverse(f"tournaments:{route}", args=[event.tournament.slug, *args])


def source(event, route, *args, client=None):
    response = (client or Client()).get(address(event, route, *args))
    assert response.status_code == 200
    return response.text


def text(event, route, *args, **how):
    """The words of the page's own content, with one space wherever there was markup."""
    main = source(event, route, *args, **how).partition("<main")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())


def rename(name, to, **facts):
    assert Player.objects.filter(name=name).update(name=to, **facts) == 1
