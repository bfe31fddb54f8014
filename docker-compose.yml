# docker compose up                                                      serves http://127.0.0.1:8000
# UMF_URL=https://umf.example.org docker compose --profile https up      adds Caddy, which gets a certificate
services:
  app:
    build: .
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://umf@//var/run/postgresql/umf
      UMF_URL: ${UMF_URL:-}
      UMF_CREATE_KEY: ${UMF_CREATE_KEY:-}
      # Left empty, a key is generated into the data volume.
      UMF_SECRET_KEY: ${UMF_SECRET_KEY:-}
      UMF_TRUSTED_PROXIES: ${UMF_TRUSTED_PROXIES:-172.29.57.10}
      UMF_LOG_LEVEL: ${UMF_LOG_LEVEL:-info}
      UMF_QUOTA: ${UMF_QUOTA:-5GB}
      UMF_DISK_FLOOR: ${UMF_DISK_FLOOR:-500MB}
    ports:
      - ${UMF_LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
      - socket:/var/run/postgresql
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  # There is no password to choose or leak: the database has no network, and only the app shares its socket.
  db:
    image: postgres:15-bookworm
    restart: unless-stopped
    network_mode: none
    environment:
      POSTGRES_USER: umf
      POSTGRES_HOST_AUTH_METHOD: trust
    healthcheck:
      # By TCP, as the image's first-run set-up answers on the socket before the real server is up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, umf]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql

  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    depends_on: [app]
    command: [caddy, reverse-proxy, --from, "${UMF_URL:-https://localhost}", --to, "app:8000"]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - certificates:/data
    networks:
      default:
        # Fixed, so that the app can trust this address alone.
        ipv4_address: 172.29.57.10

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.57.0/24
          ip_range: 172.29.57.128/25

volumes:
  data:
  database:
  socket:
  certificates:
