"""Becoming somebody in the browser. Tests share a site, so each needs a username of its own."""

from playwright.sync_api import expect

PASSWORD = "thumb shot rebound"


def fill_sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def sign_up(page, site, name):
    page.goto(f"{site.url}/account/sign-up/")
    fill_sign_up(page, name)
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()


def found_club(page, site, name):
    """Ends on the club's page, and returns its slug."""
    page.goto(f"{site.url}/clubs/new/")
    page.get_by_label("Club name").fill(name)
    page.get_by_role("button", name="Found the club").click()
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()
    return page.url.split("/")[-2]


def log_in(page, url, name):
    page.goto(f"{url}/account/log-in/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()
