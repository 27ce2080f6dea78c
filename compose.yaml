# A site that is scaled out, on one machine. Its settings go in .env: see docs/operators/deploying.md.
name: groupdesk

x-service: &service
  restart: unless-stopped
  logging: {driver: local}  # rotates by itself

x-groupdesk: &groupdesk
  <<: *service
  build: .
  init: true
  env_file: [.env]
  environment:
    DATABASE_URL: postgres://groupdesk@postgres/groupdesk
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose one in .env}  # not in the URL, where it would need escaping
    REDIS_URL: redis://redis/0
    GROUPDESK_URL: ${GROUPDESK_URL:-http://127.0.0.1:8000}
    GROUPDESK_TIME_ZONE: ${GROUPDESK_TIME_ZONE:?set it in .env, such as Asia/Shanghai}
    # A proxy on this machine reaches `web` from the network's gateway.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.30.80.1}
  volumes: ["data:/data"]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  migrate:
    <<: *groupdesk
    command: [groupdesk, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *groupdesk
    command: [groupdesk, serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8000/healthz', trust_env=False).raise_for_status()"]
      interval: 30s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *groupdesk
    command: [groupdesk, worker]

  beat:
    <<: *groupdesk
    command: [groupdesk, beat]

  connect:
    <<: *groupdesk
    command: [groupdesk, connect]

  postgres:
    <<: *service
    image: postgres:17
    shm_size: 256m
    environment:
      POSTGRES_USER: groupdesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one in .env}
    # Its log would otherwise quote the statement, and the row, of every error.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, since the server that first creates the database answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, groupdesk]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""]  # it holds nothing that must survive
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:

networks:
  default:
    ipam:
      config: [{subnet: 172.30.80.0/24, gateway: 172.30.80.1}]
