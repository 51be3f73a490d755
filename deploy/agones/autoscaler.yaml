# Keeps room for 20 more sessions, on 2 to 100 servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: riposte
spec:
  fleetName: riposte
  policy:
    type: List
    list:
      key: sessions
      bufferSize: 20
      minCapacity: 20
      maxCapacity: 1000
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
