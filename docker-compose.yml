# Carrom on a server: `docker compose up --build --detach`. See docs/settings.md.
name: carrom

x-carrom: &carrom
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://carrom@//var/run/postgresql/carrom
    REDIS_URL: redis://redis:6379/0
    # These come from the shell, or from a .env file beside this one.
    CARROM_ALLOWED_HOSTS:
    CARROM_EMAIL_FROM:
    CARROM_MAX_STREAMS:
    CARROM_PUBLIC_URL:
    CARROM_SECRET_KEY:
    CARROM_TIME_ZONE:
    EMAIL_URL:
    FORWARDED_ALLOW_IPS:
  volumes:
    - data:/data # the secret key, made on first start
    - socket:/var/run/postgresql
  depends_on:
    web: # which answers only once it has migrated the database
      condition: service_healthy

services:
  web:
    <<: *carrom
    ports:
      - ${CARROM_LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 5s
      start_period: 2m

  worker:
    <<: *carrom
    command: [carrom, worker, --queue, celery]

  # Matches between computers, ratings and the daily board, which must not keep a player waiting.
  slow-worker:
    <<: *carrom
    command: [carrom, worker, --queue, slow]
    cpu_shares: 256

  beat:
    <<: *carrom
    command: [carrom, beat]

  # Nothing is saved: work that is owed is in the database, and beat sweeps for it.
  redis:
    image: redis:7-alpine
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      timeout: 3s

  # It is on no network, so it needs no password: only a container with the socket can reach it.
  postgres:
    image: postgres:17
    network_mode: none
    restart: unless-stopped
    environment:
      POSTGRES_USER: carrom
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # By TCP, since the socket also answers while the database is still being created.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, carrom]
      interval: 5s
      timeout: 3s
      start_period: 1m

volumes:
  data:
  database:
  socket:
