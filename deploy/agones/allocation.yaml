# What a backend creates for each match, with a session name that it never uses again.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # Fill a server that is in use before taking one from the pool.
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: riposte
        agones.dev/sdk-accepting: "true"
      matchExpressions:
        - {key: riposte/retiring, operator: DoesNotExist}
      lists:
        sessions: {minAvailable: 1}
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: riposte
        agones.dev/sdk-accepting: "true"
      lists:
        sessions: {minAvailable: 1}
  lists:
    sessions:
      addValues: ["match-1041 level=arena max_players=8"]
