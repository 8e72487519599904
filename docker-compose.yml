# A team's PXChat Evals on one Docker host. docs/deployment.md says what to put in .env.
name: pxchat-evals

x-service: &service
  restart: unless-stopped
  networks: [backend]
  logging:
    driver: local

x-pxchat: &pxchat
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

# What the API and the workers must have in common. Each container keeps a data folder of its own.
x-workspace: &workspace
  <<: *pxchat
  # Brings in the models' *_API_KEY variables, the sign-in provider and any other setting.
  env_file:
    - path: .env
      required: false
  volumes: ['sources:/sources']
  depends_on:
    postgres: { condition: service_healthy }
    temporal-namespace: { condition: service_completed_successfully }

x-workspace-variables: &workspace-variables
  EVAL_DATABASE_URL: postgres://pxchat:${POSTGRES_PASSWORD:?Set it in .env}@postgres/pxchat
  DATABASE_URL: postgres://pxchat:${POSTGRES_PASSWORD:?Set it in .env}@postgres/pxchat
  TEMPORAL_ADDRESS: temporal:7233
  TEMPORAL_UI_URL: http://localhost:8233
  PXCHAT_SECRET_KEY: ${PXCHAT_SECRET_KEY:?Set it in .env}
  PXCHAT_PUBLIC_URL: ${PXCHAT_PUBLIC_URL:?Set it in .env}

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 60s

x-temporal-tools: &temporal-tools
  image: temporalio/admin-tools:1.31.0
  restart: on-failure:5
  networks: [backend]
  entrypoint: [sh, -euc]

services:
  api:
    <<: *workspace
    command: [serve, --host, 0.0.0.0, --port, '3000', --no-worker, --no-chat]
    environment:
      <<: *workspace-variables
      PXCHAT_ALLOWED_HOSTS: api,${PXCHAT_ALLOWED_HOSTS:-}
      PXCHAT_PROXY_SECRET: ${PXCHAT_PROXY_SECRET:?Set it in .env}
      PXCHAT_CHAT_URL: ${PXCHAT_CHAT_URL:-http://localhost:3001}
    networks: [front, backend]
    ports: ['${API_PORT:-3000}:3000']
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  worker:
    <<: *workspace
    command: [worker]
    environment: *workspace-variables
    deploy:
      replicas: ${WORKERS:-2}
    healthcheck:
      <<: *health
      interval: 30s
      test: [CMD, node, /app/docker/worker-health.js]

  # It faces the public, so it gets neither .env nor a way to the databases.
  chat:
    <<: *pxchat
    command: [chat, --host, 0.0.0.0, --port, '3001']
    environment:
      PXCHAT_EVALS_BASE_URL: http://api:3000
      PXCHAT_PROXY_SECRET: ${PXCHAT_PROXY_SECRET:?Set it in .env}
      PXCHAT_PUBLIC_URL: ${PXCHAT_PUBLIC_URL:?Set it in .env}
      PXCHAT_CHAT_RATE_LIMIT: ${PXCHAT_CHAT_RATE_LIMIT:-}
      PXCHAT_CHAT_FRAME_ANCESTORS: ${PXCHAT_CHAT_FRAME_ANCESTORS:-}
      PXCHAT_AGENT_SETUP_ID: ${PXCHAT_AGENT_SETUP_ID:-}
      PXCHAT_CHAT_TRUST_PROXY: ${PXCHAT_CHAT_TRUST_PROXY:-}
    networks: [front]
    ports: ['${CHAT_PORT:-3001}:3001']
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3001/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  postgres:
    <<: *service
    image: pgvector/pgvector:pg17
    command: [postgres, -c, max_connections=300]
    shm_size: 256mb
    environment:
      POSTGRES_USER: pxchat
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      <<: *health
      # Over TCP, since the server that the image runs while it sets up answers on the socket too.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, pxchat]

  # Creates Temporal's two databases, or brings them up to date.
  temporal-schema:
    <<: *temporal-tools
    environment:
      SQL_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    command:
      - |
        prepare() {
          tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u pxchat --db $$1"
          $$tool create
          $$tool setup-schema -v 0.0
          $$tool update-schema -d /etc/temporal/schema/postgresql/v12/$$2/versioned
        }
        prepare temporal temporal
        prepare temporal_visibility visibility
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    <<: *service
    image: temporalio/server:1.31.0
    environment:
      DB: postgres12
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: pxchat
      POSTGRES_PWD: ${POSTGRES_PASSWORD:?Set it in .env}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/dynamic.yaml
    configs:
      - source: temporal-dynamic
        target: /etc/temporal/dynamic.yaml
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      test: [CMD, nc, -z, 127.0.0.1, '7233']

  temporal-namespace:
    <<: *temporal-tools
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    command:
      - |
        for attempt in $$(seq 30); do
          temporal operator namespace describe --namespace default && exit 0
          temporal operator namespace create --namespace default --retention 720h || true
          sleep 2
        done
        exit 1
    depends_on:
      temporal: { condition: service_healthy }

  # The console has no credential, so only the Docker host itself can open it.
  temporal-ui:
    <<: *service
    image: temporalio/ui:2.49.1
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DISABLE_WRITE_ACTIONS: 'true'
      TEMPORAL_DISABLE_NEWS_FETCH: 'true'
    ports: ['127.0.0.1:8233:8080']
    depends_on:
      temporal: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, nc, -z, 127.0.0.1, '8080']

configs:
  # Temporal does not start without this file, though every default will do.
  temporal-dynamic:
    content: '{}'

networks:
  front:
  backend:

volumes:
  postgres:
  sources:
