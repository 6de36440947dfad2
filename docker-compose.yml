# docs/deployment.md explains this file. It needs POSTGRES_PASSWORD in a file called .env beside it.
name: evolution-lab

x-lab: &lab
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    GASITE_DATABASE_URL: postgresql://lab@postgres/lab
    GASITE_BROKER_URL: redis://redis:6379/0
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
  volumes:
    - lab:/data

services:
  web:
    <<: *lab
    command: [gasite, serve, --host, 0.0.0.0, --workers, "0"]
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      interval: 10s
      start_period: 2m

  worker:
    <<: *lab
    command: [gasite, worker]
    depends_on:
      web: { condition: service_healthy } # it has migrated the database
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, gasite, worker, --check]
      interval: 1m
      start_period: 2m

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""] # the database is the only truth, so there is nothing here to keep
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: lab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lab]
      interval: 5s

volumes:
  lab:
  postgres:
