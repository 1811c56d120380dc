# The bot, its workers, PostgreSQL and Ollama on one machine with an NVIDIA GPU. See docs/scaling.md.
# `.env` needs POSTGRES_PASSWORD and a messenger's tokens, and may hold any other setting.
name: chancery

x-model: &model
  CHANCERY_MODEL: ${CHANCERY_MODEL:-ollama:qwen3.5:4b}
  OLLAMA_HOST: http://ollama:11434

x-settings: &settings
  <<: *model
  CHANCERY_HOME: /data
  CHANCERY_DATABASE_URL: postgresql://chancery@postgres/chancery
  # Not in the URL, where some characters would need escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?put a long random one in .env}
  CHANCERY_MODEL_CONCURRENCY: ${CHANCERY_MODEL_CONCURRENCY:-4}
  CHANCERY_HEALTH: 0.0.0.0:9464

# The image's own health check runs `chancery health`.
x-chancery: &chancery
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file: .env
  volumes:
    - data:/data # shared, so that the embedding model is downloaded once
  depends_on:
    postgres:
      condition: service_healthy
    model:
      condition: service_completed_successfully

services:
  bot:
    <<: *chancery
    command: [run]
    environment:
      <<: *settings
      CHANCERY_RUN_WORKS: "off"
      CHANCERY_WEB_LISTEN: ${CHANCERY_WEB_LISTEN:-0.0.0.0:8765}
      CHANCERY_WEB_URL: ${CHANCERY_WEB_URL:-http://127.0.0.1:8765}
    ports:
      - 127.0.0.1:9464:9464
      - 127.0.0.1:8765:8765

  worker:
    <<: *chancery
    command: [worker]
    environment: *settings
    deploy:
      replicas: ${WORKERS:-2}

  postgres:
    image: pgvector/pgvector:pg18
    command: [postgres, -c, max_connections=300]
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: chancery
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a long random one in .env}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP: the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=chancery]
      interval: 5s
      start_period: 60s

  ollama:
    image: ollama/ollama:0.24.0
    restart: unless-stopped
    environment:
      OLLAMA_NUM_PARALLEL: ${CHANCERY_MODEL_CONCURRENCY:-4}
      OLLAMA_NO_CLOUD: "1"
    volumes:
      - ollama:/root/.ollama
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
    healthcheck:
      test: [CMD, ollama, list]
      interval: 10s
      start_period: 60s

  # Pulls the model once, before any worker can ask for it. Later starts need no network.
  model:
    image: ollama/ollama:0.24.0
    environment: *model
    entrypoint:
      - sh
      - -c
      - |
        name=$${CHANCERY_MODEL#ollama:}
        [ "$$name" = "$$CHANCERY_MODEL" ] || ollama show "$$name" >/dev/null 2>&1 || ollama pull "$$name"
    depends_on:
      ollama:
        condition: service_healthy

volumes:
  data:
  postgres:
  ollama:
