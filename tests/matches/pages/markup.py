"""Pages as a reader sees them: words, without the markup."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags


def words(html):
    return " ".join(unescape(strip_tags(re.sub(r"</(td|th|dt|dd|li)>", " ", html))).split())


def address(page, match=None):
    return reverse(f"matches:{page}", args=[match.slug] if match else [])


def read(client, page, match=None, /, **query):
    response = client.get(address(page, match), query)
    assert response.status_code == 200
    return words(response.text)


def queries(client, page, match=None):
    with CaptureQueriesContext(connection) as captured:
        read(client, page, match)
    return len(captured)
