import pytest
from django.template.loader import render_to_string


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "429", "500"])
def test_an_error_page_needs_no_request_and_offers_a_way_on(name):
    assert '<a class="button" href="/">' in render_to_string(f"{name}.html")


def test_too_many_requests_says_which_limit_was_reached():
    assert "Try in a minute." in render_to_string("429.html", {"message": "Try in a minute."})
