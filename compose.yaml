# export TREERING_API_KEYS=$(openssl rand -hex 32)
# docker compose up --build
name: treering

x-role: &role
  build: .
  environment:
    TREERING_REDIS_URL: redis://redis:6379/0
    TREERING_DATABASE_URL: postgresql://treering:${TREERING_DATABASE_PASSWORD:-treering}@postgres/treering
    # A name with no value is passed on if it is set in the shell, or in a .env file beside this one.
    TREERING_ABANDON_AFTER_SECONDS:
    TREERING_ADMIN_KEYS:
    TREERING_ADMIN_KEYS_FILE:
    TREERING_API_KEYS:
    TREERING_API_KEYS_FILE:
    TREERING_ARCHIVE_AFTER_SECONDS:
    TREERING_BROKER_URL:
    TREERING_CORS_ORIGINS:
    TREERING_FEED_HOURS:
    TREERING_HEARTBEAT_SECONDS:
    TREERING_KEEP_DAYS:
    TREERING_LOG_FORMAT:
    TREERING_LOG_LEVEL:
    TREERING_MAX_BODY_BYTES:
    TREERING_MAX_EVENTS:
    TREERING_MAX_IMPORT_BYTES:
    TREERING_MAX_IMPORT_EVENTS:
    TREERING_OPEN:
    TREERING_REQUESTS_PER_SECOND:
    TREERING_SLOW_CLIENT_SECONDS:
    TREERING_STREAMS_PER_CALLER:
    TREERING_SUBSCRIPTION_PATIENCE_SECONDS:
    TREERING_THINKERS:
    TREERING_THINK_MS:
    TREERING_ANALYSIS_MS:
    TREERING_MAX_ANALYSIS_EVENTS:
    TREERING_MAX_ANALYSES:
    TREERING_ANALYSES_PER_CALLER:
    TREERING_MAX_TOURNAMENTS:
    TREERING_TRUSTED_PROXIES:
    TREERING_WAIT_FOR_REPLICAS:
    TREERING_WEBHOOK_NETWORKS:
    TREERING_WEB_PROCESSES:
  depends_on:
    redis:
      condition: service_healthy
    # Play does not need it, so the roles do not wait for it.
    postgres:
      condition: service_started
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

  # Games that have ended move here from Redis, those of an earlier release too. It has no published port.
  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: treering
      POSTGRES_PASSWORD: ${TREERING_DATABASE_PASSWORD:-treering}
    volumes: [archive:/var/lib/postgresql/data]
    restart: unless-stopped

volumes:
  games:
  archive:
