"""A stand-in for Agones on loopback: the SDK's sidecar, with the allocator behind it."""

import copy
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LABEL = "agones.dev/sdk-accepting"


class Refusal(Exception):
    pass


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        text = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(text) if text else None
        status, answer = self.server.sidecar.exchange(self.command, self.path, body)
        text = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_PUT = do_PATCH = answer

    def log_message(self, *_):
        pass


class Listener(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A test may kill its server in the middle of a request."""


class Sidecar:
    """It has its port from the start, but refuses connections until `listen`."""

    def __init__(self, lists=None, counters=None):
        self.lock = threading.RLock()
        self.state = "Scheduled"
        self.address = ""
        self.ports = []
        self.labels = {}
        self.annotations = {}
        self.lists = {name: {"capacity": capacity, "values": []}
                      for name, capacity in (lists or {}).items()}
        self.counters = {name: {"capacity": capacity, "count": 0}
                         for name, capacity in (counters or {}).items()}
        self.allocation_count = 0
        self.exchanges = []
        self.before = lambda method, path, body: None  # may allocate, or raise a Refusal
        self.listener = Listener(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.listener.sidecar = self
        self.listener.server_bind()
        self.port = self.listener.server_port
        self.thread = threading.Thread(target=self.listener.serve_forever, args=[0.01])

    def listen(self):
        self.listener.server_activate()
        self.thread.start()

    def close(self):
        if self.thread.is_alive():
            self.listener.shutdown()
        self.listener.server_close()

    def paths(self, method="POST"):
        return [exchange[1] for exchange in self.exchanges if exchange[0] == method]

    def values(self, name):
        return list(self.lists[name]["values"])

    def allocate(self, player_count=0, heeds_label=True, **added_values):
        """As a GameServerAllocation. False if it would not choose this server."""
        with self.lock:
            is_accepting = self.labels.get(LABEL) == "true" or not heeds_label
            if self.state not in ("Ready", "Allocated") or not is_accepting:
                return False
            self.mark_allocated()
            for name, values in added_values.items():
                self.lists[name]["values"] += values
            if player_count:
                self.counters["players"]["count"] += player_count
            return True

    def mark_allocated(self):
        self.state = "Allocated"
        self.allocation_count += 1
        self.annotations["agones.dev/last-allocated"] = (
            f"2026-03-04T18:00:00.{self.allocation_count:09}Z")

    def exchange(self, method, path, body):
        with self.lock:
            try:
                self.before(method, path, body)
                status, answer = 200, copy.deepcopy(self.route(path, body))
            except Refusal as refusal:
                status, answer = 500, {"code": 2, "message": str(refusal), "details": []}
            self.exchanges.append((method, path, body, status, answer))
            return status, answer

    def route(self, path, body):
        name, _, verb = path.split("/")[-1].partition(":")
        if path == "/gameserver":
            return self.game_server()
        if path.startswith("/v1beta1/lists/") and name in self.lists:
            return self.change_list(name, verb, body)
        if path.startswith("/v1beta1/counters/") and name in self.counters:
            return self.change_counter(name, body)
        if path == "/metadata/label":
            self.labels["agones.dev/sdk-" + body["key"]] = body["value"]
        elif path == "/allocate":
            self.mark_allocated()
        elif path in ("/ready", "/shutdown"):
            self.state = name.capitalize()
        elif path != "/health":
            raise Refusal(f"not found: {path}")
        return {}

    def change_list(self, name, verb, body):
        values = self.lists[name]["values"]
        if verb == "addValue":
            if body["value"] in values or len(values) >= self.lists[name]["capacity"]:
                raise Refusal("already exists, or out of range")
            values.append(body["value"])
        elif verb == "removeValue":
            if body["value"] not in values:
                raise Refusal("not found")
            values.remove(body["value"])
        elif body is not None:
            raise Refusal("replacing a list could undo an allocation")
        return {"name": name, **quote_numbers(self.lists[name])}

    def change_counter(self, name, body):
        counter = self.counters[name]
        if body is not None:
            if list(body) != ["countDiff"]:
                raise Refusal("setting a count could undo an allocation")
            count = counter["count"] + int(body["countDiff"])
            if count == counter["count"] or not 0 <= count <= counter["capacity"]:
                raise Refusal("out of range")
            counter["count"] = count
        return {"name": name, **quote_numbers(counter)}

    def game_server(self):
        return {
            "object_meta": {"name": "riposte-1", "labels": self.labels,
                            "annotations": self.annotations},
            "status": {
                "state": self.state,
                "address": self.address,
                "ports": [{"name": f"worker-{number}", "port": port}
                          for number, port in enumerate(self.ports, 1)],
                "lists": {name: quote_numbers(each) for name, each in self.lists.items()},
                "counters": {name: quote_numbers(each) for name, each in self.counters.items()},
            },
        }


def quote_numbers(fields):
    return {key: str(value) if isinstance(value, int) else value for key, value in fields.items()}
