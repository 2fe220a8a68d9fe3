import redis

from tests.services.process import Service, program


class Redis(Service):
    #: More for its command line.
    options = ()

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def launch(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.options]
        return self.spawn([program("redis-server", "valkey-server"), *options], cwd=self.folder)

    def is_ready(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False
