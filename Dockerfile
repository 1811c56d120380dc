FROM node:22-slim AS page

WORKDIR /src/web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci
COPY web ./
COPY adapters/web/*.ftl /src/adapters/web/
RUN npm run build

FROM python:3.12-slim

# For the code team.
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap git \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
COPY --from=page /src/adapters/web/static /src/adapters/web/static
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[mcp,postgres,voice]' \
    && useradd --create-home --uid 1000 chancery \
    && install -d -o chancery -g chancery -m 0700 /data

# The NVIDIA variable makes `--gpus all` mount the driver and nvidia-smi; the private Ollama brings the rest.
ENV CHANCERY_HOME=/data \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER chancery
WORKDIR /home/chancery
VOLUME /data

HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["chancery", "health"]

ENTRYPOINT ["chancery"]
CMD ["run"]
