"""A club's ratings, as a player finds them."""

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits


def look_up_rating(page, site, club, name):
    """Once the site's worker has caught up, their page has the leaderboard's figure."""
    page.goto(f"{site.url}/ratings/clubs/")
    page.get_by_role("link", name=club).click()
    expect(page.get_by_role("heading", name=club)).to_be_visible()
    behind = page.get_by_text("being counted")
    for _ in range(50):
        if not behind.count():
            break
        page.reload()
    expect(behind).to_have_count(0)
    rating = page.get_by_role("row", name=name).locator(".points").inner_text()
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("link", name=name).click()
    expect(page.locator(".rating-figure")).to_have_text(rating)
    assert_fits(page)
