# Carrom on a server: `docker compose up --build --detach`. See docs/deployment.md.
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
    CARROM_CONTACT_EMAIL:
    CARROM_EMAIL_FROM:
    CARROM_HSTS_SECONDS:
    CARROM_MAX_STREAMS:
    CARROM_PUBLIC_URL:
    CARROM_SECRET_KEY:
    CARROM_TIME_ZONE:
    EMAIL_URL:
    # A proxy reaches the site from the network below: as a container, or through its gateway.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-${CARROM_SUBNET:-172.29.74.0/24}}
  volumes:
    - data:/data # the secret key, made on first start
    - socket:/var/run/postgresql
  depends_on:
    web: # which answers only once it has migrated the database
      condition: service_healthy
  healthcheck: # sweeps touch the file every few seconds
    test: [CMD-SHELL, find alive -mmin -2 | grep -q .]
    interval: 30s
    timeout: 5s
    start_period: 1m

x-many-files: &many-files # a live page is an open file
  nofile: 65536

services:
  web:
    <<: *carrom
    command: [carrom, serve, --host, 0.0.0.0, --metrics, "0.0.0.0:8001", --processes, "2"]
    ulimits: *many-files
    ports:
      - ${CARROM_LISTEN:-127.0.0.1:8000}:8000
      - ${CARROM_METRICS_LISTEN:-127.0.0.1:8001}:8001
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
    command: [carrom, worker, --queue, celery, --alive-file, alive]
    cpu_shares: 256 # of 1024: umpires come first

  # Computer matches, reviews, ratings and the daily board, which must not keep a player waiting.
  slow-worker:
    <<: *carrom
    command: [carrom, worker, --queue, slow, --alive-file, alive]
    cpu_shares: 128

  beat:
    <<: *carrom
    command: [carrom, beat, --alive-file, alive]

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

  # HTTPS and HTTP/2, with a certificate that renews itself. Needs COMPOSE_PROFILES=https.
  proxy:
    image: caddy:2-alpine
    profiles: [https]
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      CARROM_CADDY_OPTIONS:
      CARROM_PUBLIC_URL:
    restart: unless-stopped
    ulimits: *many-files
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web:
        condition: service_healthy
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 10s
      timeout: 3s

networks:
  default:
    ipam:
      config:
        - subnet: ${CARROM_SUBNET:-172.29.74.0/24}

volumes:
  certificates:
  data:
  database:
  socket:
