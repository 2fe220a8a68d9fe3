import httpx

API = "/api/v1/arena/"
PAIR = {"first": "hard", "second": "medium"}


class Visitor(httpx.Client):
    """Of a running site."""

    def __init__(self, site):
        super().__init__(base_url=site.url, trust_env=False, timeout=60)

    def __enter__(self):
        super().__enter__()
        self.headers["X-CSRFToken"] = self.get("/arena/").cookies["csrftoken"]
        return self

    def start(self, **terms):
        return self.post(f"{API}series/", json=PAIR | terms)

    def read(self, path):
        return self.get(f"{API}{path}/").json()
