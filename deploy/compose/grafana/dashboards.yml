apiVersion: 1
providers:
  - name: riposte
    type: file
    options:
      path: /etc/grafana/dashboards
