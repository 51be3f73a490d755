# One server, with Prometheus and Grafana. Run ./make-secrets first; see docs/deploying.md.
name: riposte

x-hardened: &hardened
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The secrets' files keep their owner and group in a container.
  group_add: ["${SECRETS_GROUP:?run ./make-secrets first}"]

services:
  riposte:
    <<: *hardened
    image: riposte
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    read_only: true
    environment:
      RIPOSTE_ADVERTISE: "${PUBLIC_HOST:-127.0.0.1}:7777"
      RIPOSTE_KEY_FILE: /run/secrets/keys
      RIPOSTE_ADMIN_TOKEN_FILE: /run/secrets/admin_token
      RIPOSTE_DRAIN_SECONDS: "600"
      RIPOSTE_LOG_JSON: "true"
    secrets: [keys, admin_token]
    ports:
      - "7777:7777/udp"
      - "127.0.0.1:7780:7780"
    volumes: ["data:/data"]
    # The drain, and then the store and the webhook.
    stop_grace_period: 630s

  prometheus:
    <<: *hardened
    image: docker.io/prom/prometheus:v2.53.4
    read_only: true
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - prometheus:/prometheus

  grafana:
    <<: *hardened
    image: docker.io/grafana/grafana:11.6.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana_password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/riposte.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    secrets: [grafana_password]
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/datasources.yml:/etc/grafana/provisioning/datasources/riposte.yml:ro
      - ./grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/riposte.yml:ro
      - ./grafana/riposte.json:/etc/grafana/dashboards/riposte.json:ro
      - grafana:/var/lib/grafana

secrets:
  keys: {file: secrets/keys}
  admin_token: {file: secrets/admin_token}
  grafana_password: {file: secrets/grafana_password}

volumes:
  data:
  prometheus:
  grafana:
