"""The site's routes, as the URLconf has them."""

from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve


def every_route(patterns=None, prefix=""):
    routes = set()
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        is_a_group = isinstance(each, URLResolver)
        routes |= every_route(each.url_patterns, route) if is_a_group else {route}
    return routes


def route_of(address):
    return resolve(urlsplit(address).path).route
