# export TREERING_API_KEYS=$(openssl rand -hex 32)
# docker compose up --build
name: treering

x-role: &role
  build: .
  environment:
    TREERING_REDIS_URL: redis://redis:6379/0
    TREERING_API_KEYS: ${TREERING_API_KEYS:-}
    TREERING_OPEN: ${TREERING_OPEN:-}
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

services:
  web:
    <<: *role
    command: [web]
    # Tokens travel in headers, so reach other machines through a proxy that speaks TLS.
    ports: ["127.0.0.1:${TREERING_PORT:-8000}:8000"]

  worker:
    <<: *role
    command: [worker]
    # Between containers `nice` counts for nothing, and thinking must not slow the answers.
    cpu_shares: 256

  redis:
    image: redis:8-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    volumes: [games:/data]
    healthcheck:
      # Not the exit status, which is 0 while Redis is still loading.
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 5m
    restart: unless-stopped

volumes:
  games:
