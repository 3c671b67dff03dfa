# A durable store, for `rollbook serve --redis redis://127.0.0.1:6379`.
services:
  store:
    image: valkey/valkey:8
    command: valkey-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    ports:
      - 127.0.0.1:6379:6379
    volumes:
      - tables:/data
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 10s
    restart: unless-stopped

volumes:
  tables:
