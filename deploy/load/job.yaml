# One Pod for each shard of a load test. deploy/load/run makes the ConfigMap, sets the number of
# Pods and merges their results. docs/load-reports.md says how to use it.
apiVersion: batch/v1
kind: Job
metadata:
  name: riposte-load
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A shard that fails is not run again, when it would be out of step, and does not end the others.
  backoffLimitPerIndex: 0
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels:
        app.kubernetes.io/name: riposte-load
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: riposte-load}
      initContainers:
        - name: bots
          image: registry.example/riposte:0.1.0
          # Only the merged run is judged, so a shard succeeds if it leaves its record.
          command:
            - sh
            - -c
            - |
              riposte-bots run /plan/plan.json --shard "$JOB_COMPLETION_INDEX/$SHARDS" \
                  --start-at "$START_AT" --json /results/run.json
              test -s /results/run.json
          env:
            - name: SHARDS
              valueFrom:
                configMapKeyRef: {name: riposte-load, key: shards}
            - name: START_AT
              valueFrom:
                configMapKeyRef: {name: riposte-load, key: start-at}
            - name: RIPOSTE_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: riposte, key: admin-token, optional: true}
          resources:
            # The bots run on one thread. A limit on the processor would make them late.
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: plan, mountPath: /plan, readOnly: true}
            - {name: results, mountPath: /results}
      containers:
        # Its log is the record, so collecting needs no shared volume.
        - name: record
          image: registry.example/riposte:0.1.0
          command: [sh, -c, gzip --stdout /results/run.json | base64]
          resources:
            requests: {cpu: 100m, memory: 32Mi}
            limits: {memory: 64Mi}
          securityContext: *confined
          volumeMounts:
            - {name: results, mountPath: /results, readOnly: true}
      volumes:
        - name: plan
          configMap: {name: riposte-load}
        - name: results
          emptyDir: {sizeLimit: 1Gi}
