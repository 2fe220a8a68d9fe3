"""Celery reads a Redis address in its own way. This has it mean what it means to redis-py."""

from urllib.parse import parse_qsl, quote, urlencode, urlsplit


def broker_url(redis_url: str) -> str:
    url = urlsplit(redis_url)
    options = dict(parse_qsl(url.query))
    scheme, place, path = url.scheme, url.netloc, url.path
    if "@" not in place and "password" in options:
        user, password = (quote(options.pop(key, ""), safe="") for key in ("username", "password"))
        place = f"{user}:{password}@{place}"
    if scheme == "unix":
        scheme, options["virtual_host"] = "redis+socket", options.pop("db", "0")
    elif "db" in options:
        path = f"/{options.pop('db')}"
    if scheme == "rediss":  # Celery would check nothing
        options = {"ssl_cert_reqs": "required"} | options
        options.setdefault("ssl_check_hostname", str(options["ssl_cert_reqs"] != "none"))
    return f"{scheme}://{place}{path}?{urlencode(options)}".removesuffix("?")
