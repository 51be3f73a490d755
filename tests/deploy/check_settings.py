"""The image, Compose and the Fleet agree with the real server and with one another."""

import re
import shutil
import subprocess
import unittest
from pathlib import Path

import specification
import yaml
from lab import PROGRAMS, SOURCE, Lab, output_of
from sidecar import LABEL, Sidecar

DEPLOY = SOURCE / "deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()


def load(path):
    return yaml.safe_load((DEPLOY / path).read_text())


class Settings(Lab):
    def serve(self, settings, environment=None):
        """With the image's settings and these, but on loopback and in the lab's folder."""
        settings = dict(re.findall(r" (RIPOSTE_\w+)=(\S+)", DOCKERFILE)) | settings
        self.assert_known(settings)
        self.assertFalse({"RIPOSTE_KEYS", "RIPOSTE_ADMIN_TOKEN", "RIPOSTE_OPEN"} & set(settings))
        shutil.copy(DEPLOY / "compose/make-secrets", self.folder)
        self.finish(self.start(self.folder / "make-secrets"))
        here = {"RIPOSTE_LISTEN": "127.0.0.1:0", "RIPOSTE_ADMIN": "127.0.0.1:0",
                "RIPOSTE_DATA": "data", "RIPOSTE_KEY_FILE": "secrets/keys",
                "RIPOSTE_ADMIN_TOKEN_FILE": "secrets/admin_token"}
        self.assertLessEqual(set(here), set(settings))
        return self.start("riposte", "serve", environment=settings | here | (environment or {}))

    def test_the_image_has_every_library_that_is_linked_or_loaded(self):
        if "bookworm" not in Path("/etc/os-release").read_text():
            self.skipTest("the image's packages have the names of Debian 12")
        in_base = {"libc6", "libgcc-s1", "libstdc++6"}
        installed = set(re.search(r"apt-get install(.*?)&&", DOCKERFILE, re.DOTALL)[1].split())
        self.assertIn("--target riposte_cli riposte-bots ", DOCKERFILE)
        self.assertEqual(re.findall(r"--component (\w+)", DOCKERFILE), ["server", "bots"])
        linked = output_of("readelf", "-d", PROGRAMS / "riposte", PROGRAMS / "riposte-bots")
        needed = sorted(set(re.findall(r"NEEDED.*\[(.*)\]", linked)))
        for source in (SOURCE / "server").rglob("*.c"):
            needed += re.findall(r'"(lib[\w-]+\.so[.\d]*)"', source.read_text())
        self.assertIn("libcurl.so.4", needed)
        # The build decides this one's name.
        program = (PROGRAMS / "riposte").read_bytes()
        needed.append(re.search(rb"libwebsockets\.so\.\d+", program)[0].decode())
        for library in needed:
            owners = output_of("dpkg-query", "--search", f"*/{library}").splitlines()
            packages = {line.split(":")[0] for line in owners}
            self.assertTrue(packages & (in_base | installed), library)

    def test_a_server_starts_with_the_settings_and_secrets_of_compose(self):
        compose = load("compose/compose.yaml")
        service = compose["services"]["riposte"]
        settings = {name: re.sub(r"\$\{\w+:-(.*)\}", r"\1", value)
                    for name, value in service["environment"].items()}
        server = self.serve(settings)
        status, token = self.admin(server, "secrets/admin_token")(
            "POST", "/v1/tokens", {"account": "ana"})
        self.assertEqual((status, token["address"]), (201, "127.0.0.1:7777"))
        self.assertNotIn("has access", server.output())
        self.assert_time_to_stop(settings, int(service["stop_grace_period"].rstrip("s")))
        for secret in compose["secrets"].values():
            self.assertEqual((self.folder / secret["file"]).stat().st_mode & 0o777, 0o640)
        for each in compose["services"].values():
            for source in (volume.split(":")[0] for volume in each["volumes"]):
                self.assertTrue(source in compose["volumes"]
                                or (DEPLOY / "compose" / source).is_file(), source)

    def test_compose_accepts_its_file(self):
        program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
        if not shutil.which(program[0]) or subprocess.run([*program, "version"],
                                                          capture_output=True).returncode != 0:
            self.skipTest("Compose is not installed")
        output_of("env", "SECRETS_GROUP=1000", *program, "-f", DEPLOY / "compose/compose.yaml",
                  "config")

    def test_a_server_of_the_fleet_takes_the_allocation(self):
        fleet = load("agones/fleet.yaml")
        game_server = fleet["spec"]["template"]["spec"]
        pod = game_server["template"]["spec"]
        sidecar = Sidecar(*({name: each["capacity"] for name, each in game_server[kind].items()}
                            for kind in ("lists", "counters")))
        sidecar.address = "node.example"
        sidecar.ports = [7000 + index for index in range(len(game_server["ports"]))]
        sidecar.listen()
        self.addCleanup(sidecar.close)
        secret = {"webhook": f"http://127.0.0.1:{sidecar.port}/", "webhook-secret": "s" * 32}
        settings = {each["name"]: each.get("value")
                    or secret[each["valueFrom"]["secretKeyRef"]["key"]]
                    for each in pod["containers"][0]["env"]}
        self.serve(settings, {"AGONES_SDK_HTTP_PORT": str(sidecar.port)})
        self.assert_time_to_stop(settings, pod["terminationGracePeriodSeconds"])

        allocation = load("agones/allocation.yaml")["spec"]
        labels = {"agones.dev/fleet": fleet["metadata"]["name"], LABEL: "true"}
        for selector in allocation["selectors"]:
            self.assertEqual(selector["matchLabels"], labels)
        bookings = allocation["lists"]["sessions"]["addValues"]
        self.until(lambda: sidecar.allocate(sessions=bookings))
        self.assertEqual(self.until(lambda: sidecar.values("addresses")),
                         ["match-1041 node.example:7000"])

        autoscaler = load("agones/autoscaler.yaml")["spec"]
        self.assertEqual(autoscaler["fleetName"], fleet["metadata"]["name"])
        self.assertIn(autoscaler["policy"]["list"]["key"], game_server["lists"])

    @unittest.skipUnless(specification.AGONES, "AGONES_SOURCE is not set")
    def test_the_fleet_and_its_autoscaler_fit_the_schemas_of_agones(self):
        specification.check_resource(load("agones/fleet.yaml"))
        specification.check_resource(load("agones/autoscaler.yaml"))
