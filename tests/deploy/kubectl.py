"""A stand-in for kubectl with the commands that deploy/load/run gives. It runs a Job's Pods as
processes, with folders for volumes, and keeps the cluster in the folder `cluster`.

The Secret's token is that of the server in `data`. The Pod named by LOST_SHARD never starts.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

CLUSTER = Path("cluster").resolve()
JOB = "riposte-load"


def create_config_map(name, *sources):
    (CLUSTER / name).mkdir(parents=True)
    for source in sources:
        flag, key, value = source.split("=", 2)
        text = {"--from-file": lambda: Path(value).read_text(), "--from-literal": lambda: value}
        (CLUSTER / name / key).write_text(text[flag]())


def skip_wait(start):
    assert 0 < int(start) - time.time() <= 60
    return f"{time.time():.3f}"


def value_of(variable):
    (kind, reference), = variable["valueFrom"].items()
    if kind == "configMapKeyRef":
        text = (CLUSTER / reference["name"] / reference["key"]).read_text()
        return skip_wait(text) if reference["key"] == "start-at" else text
    assert (kind, reference["name"], reference["key"]) == ("secretKeyRef", "riposte", "admin-token")
    return Path("data/admin.token").read_text()


def run_container(container, index, folder, volumes):
    mounts = {each["mountPath"]: volumes[each["name"]] for each in container["volumeMounts"]}
    words = [re.sub(r"(?<= )/\w+(?=/)", lambda path: str(mounts[path[0]]), word)
             for word in container["command"]]
    environment = {each["name"]: value_of(each) for each in container.get("env", [])}
    environment |= {"JOB_COMPLETION_INDEX": str(index), "PATH": os.environ["PATH"]}
    with open(folder / f"{container['name']}.log", "wb") as log:
        return subprocess.run(words, env=environment, stdout=log, stderr=log).returncode == 0


def run_pod(pod, index):
    folder = CLUSTER / "pods" / f"{JOB}-{index}"
    volumes = {each["name"]: CLUSTER / each["configMap"]["name"] if "configMap" in each
               else folder / each["name"] for each in pod["volumes"]}
    for volume in volumes.values():
        volume.mkdir(parents=True, exist_ok=True)
    return os.environ.get("LOST_SHARD") != str(index) and all(
        run_container(each, index, folder, volumes)
        for each in pod["initContainers"] + pod["containers"])


def create_job():
    text = sys.stdin.read()
    Path("job.yaml").write_text(text)
    job = yaml.safe_load(text)
    assert job["metadata"]["name"] == JOB and job["spec"]["completionMode"] == "Indexed"
    with ThreadPoolExecutor(job["spec"]["parallelism"]) as pool:
        outcomes = list(pool.map(lambda index: run_pod(job["spec"]["template"]["spec"], index),
                                 range(job["spec"]["completions"])))
    conditions = "SuccessCriteriaMet Complete" if all(outcomes) else "FailureTarget Failed"
    (CLUSTER / "conditions").write_text(conditions)


def main(words):
    if words[:2] == ["create", "configmap"]:
        create_config_map(*words[2:])
    elif words == ["create", "--filename", "-"]:
        create_job()
    elif words[:3] == ["get", "job", JOB]:
        print((CLUSTER / "conditions").read_text(), end="")
    elif words[:4] == ["get", "pods", "--selector", f"batch.kubernetes.io/job-name={JOB}"]:
        print(*(f"pod/{each.name}" for each in (CLUSTER / "pods").iterdir()), sep="\n")
    elif words[0] == "logs":
        log = CLUSTER / "pods" / words[1].removeprefix("pod/") / f"{words[3]}.log"
        print(log.read_text() if log.exists() else sys.exit("the container has not started"))
    else:
        assert words == ["delete", f"job/{JOB}", f"configmap/{JOB}"], words
        shutil.rmtree(CLUSTER)


if __name__ == "__main__":
    main(sys.argv[1:])
