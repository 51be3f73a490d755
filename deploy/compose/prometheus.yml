global:
  scrape_interval: 5s

scrape_configs:
  - job_name: riposte
    static_configs:
      - targets: ["riposte:7780"]
