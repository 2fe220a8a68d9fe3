import os
import ssl
from contextlib import suppress

import httpx

from tests.services import loopback
from tests.services.process import Service, free_port, program
from tests.services.site import HALL, ROOT
from tests.services.stack import SERVICES


class Loopback(httpx.HTTPTransport):
    """Connects to this computer, whatever a request's host is called."""

    def __init__(self, port, scheme, headers=None, **options):
        super().__init__(**options)
        self.place, self.headers = {"scheme": scheme, "host": "127.0.0.1", "port": port}, headers

    def handle_request(self, request):
        sent = httpx.Request(
            request.method,
            request.url.copy_with(**self.place),
            headers=request.headers,
            stream=request.stream,
            extensions=request.extensions | {"sni_hostname": request.url.host},
        )
        sent.headers.update(self.headers)
        return super().handle_request(sent)


class Caddy(Service):
    """The project's Caddyfile on loopback, with an authority that only `transport` trusts."""

    def __init__(self):
        super().__init__()
        self.url, self.plain_port, self.nodes = f"https://{HALL}:{self.port}", free_port(), []

    def launch(self):
        options = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
        options += [f"http_port {self.plain_port}", f"https_port {self.port}"]
        env = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder)) | {
            "CARROM_CADDY_OPTIONS": "\n".join(options),
            "CARROM_NODES": " ".join(f"127.0.0.1:{node.port}" for node in self.nodes),
            "CARROM_PUBLIC_URL": self.url,
        }
        caddy, *arguments = SERVICES["proxy"]["command"]
        here, mounted_at, _mode = SERVICES["proxy"]["volumes"][0].split(":")
        arguments[arguments.index(mounted_at)] = ROOT / here
        return self.spawn([program(caddy), *arguments], env=os.environ | env, cwd=self.folder)

    def transport(self, **options):
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        trust = ssl.create_default_context(cafile=root)
        return Loopback(self.port, "https", verify=trust, http2=True, **options)

    def is_ready(self):
        with (
            suppress(OSError, httpx.TransportError),
            loopback.client(transport=self.transport()) as c,
        ):
            return c.get(f"{self.url}/healthz", timeout=30).is_success
        return False
