# A durable store, two gateways and a reverse proxy. docs/hosting.md says how to run it.
name: rollbook

x-gateway: &gateway
  build: .
  environment:
    ROLLBOOK_REDIS: redis://store:6379
    ROLLBOOK_HOST_KEY: ${ROLLBOOK_HOST_KEY:?set it to a long random key for creating tables}
    ROLLBOOK_PUBLIC_URL: ${ROLLBOOK_PUBLIC_URL:-http://localhost}
    # The gateways publish no port, so only the proxy can reach them from these.
    ROLLBOOK_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    store: { condition: service_healthy }
  networks: [inside]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 15s
  restart: unless-stopped

services:
  store:
    image: valkey/valkey:8
    command:
      - valkey-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
    volumes: [tables:/data]
    networks: [inside]
    healthcheck:
      # A store that is still loading answers too, but not with PONG.
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s
      start_period: 2m
    restart: unless-stopped

  gateway-1: *gateway
  gateway-2: *gateway

  proxy:
    image: caddy:2
    environment:
      ROLLBOOK_PUBLIC_URL: ${ROLLBOOK_PUBLIC_URL:-http://localhost}
    # Caddy would take a trailing slash for a path, and serve nothing but that.
    command:
      - sh
      - -c
      - >-
        SITE=$$(echo "$$ROLLBOOK_PUBLIC_URL" | sed 's,/*$$,,')
        exec caddy run --config /etc/caddy/Caddyfile
    configs:
      - { source: caddyfile, target: /etc/caddy/Caddyfile }
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    networks: [inside, outside]
    depends_on:
      gateway-1: { condition: service_healthy }
      gateway-2: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020"]
      interval: 10s
    restart: unless-stopped

configs:
  caddyfile:
    # The proxy does not ask /healthz: while the store is away, a gateway can still tell clients so.
    content: |
      {
        admin off
      }
      {$$SITE} {
        encode gzip
        respond /metrics* 404
        reverse_proxy gateway-1:8765 gateway-2:8765 {
          lb_policy least_conn
          lb_try_duration 10s
          lb_try_interval 100ms
          fail_duration 2s
          transport http {
            keepalive off
          }
        }
      }
      http://127.0.0.1:2020 {
        respond ok
      }

networks:
  inside: { internal: true }
  outside:

volumes:
  tables:
  certificates:
