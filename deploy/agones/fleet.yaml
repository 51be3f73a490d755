# Servers of up to ten sessions each. docs/deploying.md says how to make the Secret.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: riposte
spec:
  replicas: 2
  scheduling: Packed
  # After an upgrade, allocation.yaml gives the old servers no new sessions.
  allocationOverflow:
    labels:
      riposte/retiring: "true"
  template:
    spec:
      # One for each worker, in order.
      ports:
        - {name: worker-1, portPolicy: Dynamic, containerPort: 7777, protocol: UDP}
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      lists:
        sessions: {capacity: 10}
        addresses: {capacity: 10}
        players: {capacity: 160}
      counters:
        players: {count: 0, capacity: 160}
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7780"
        spec:
          # The drain, and then the store and the webhook.
          terminationGracePeriodSeconds: 630
          # Or else a Service could set a variable that starts with RIPOSTE_.
          enableServiceLinks: false
          securityContext:
            fsGroup: 10001
          containers:
            - name: riposte
              image: registry.example/riposte:0.1.0
              env:
                - {name: RIPOSTE_AGONES, value: "true"}
                - {name: RIPOSTE_AGONES_REUSE, value: "true"}
                - {name: RIPOSTE_WORKERS, value: "1"}
                - {name: RIPOSTE_MAX_SESSIONS, value: "10"}
                - {name: RIPOSTE_MAX_PLAYERS, value: "16"}
                - {name: RIPOSTE_DRAIN_SECONDS, value: "600"}
                - {name: RIPOSTE_LOG_JSON, value: "true"}
                - {name: RIPOSTE_KEY_FILE, value: /run/riposte/keys}
                - {name: RIPOSTE_ADMIN_TOKEN_FILE, value: /run/riposte/admin-token}
                - name: RIPOSTE_WEBHOOK
                  valueFrom:
                    secretKeyRef: {name: riposte, key: webhook}
                - name: RIPOSTE_WEBHOOK_SECRET
                  valueFrom:
                    secretKeyRef: {name: riposte, key: webhook-secret}
              resources:
                requests: {cpu: 500m, memory: 128Mi}
                # A limit on the processor would make ticks late.
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: data, mountPath: /data}
                - {name: secrets, mountPath: /run/riposte, readOnly: true}
          volumes:
            - name: data
              emptyDir: {sizeLimit: 2Gi}
            - name: secrets
              secret: {secretName: riposte, defaultMode: 288} # 0440
