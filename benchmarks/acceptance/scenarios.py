"""What users do to an installation, and what happens to it. Each scenario raises an error if it ends wrongly."""

import csv
import itertools
import json
import re
import subprocess
import tarfile
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Iterator

from installation import ROOT, Installation, Job, compile_fixture, wait_for

TICKS = """node('lab') {
    withBenchmarkDevice(serial: 'local') {
        unitRateBenchmark command: 'while :; do echo; sleep 0.02; done', name: 'ticks', duration: 4, warmup: 0
        echo 'measured'
    }
    publishBenchmarks()
}"""
STAGES = {"acquiring": "Leased local", "measuring": "Measuring unit-rate", "releasing": "\nmeasured"}


def importing(name: str, millis: int, count: int = 1) -> str:
    runs = [{"samples": [millis + step / 100 for step in range(20)]}]
    names = [name, *(f"{name}.{number}" for number in range(1, count))]
    # A constant of a Pipeline holds 64 KB at most, so the Pipeline puts the series together.
    rest = json.dumps({"unit": "ms", "better": "lower", "runs": runs})[1:]
    series = f"""'{" ".join(names)}'.tokenize().collect {{ '{{"name": "' + it + '", {rest}' }}.join(',')"""
    text = f"""'{{"formatVersion": 1, "series": [' + {series} + ']}}'"""
    return (f"node('lab') {{ writeFile file: '{name}.json', text: {text}\n"
            f"publishBenchmarks results: '{name}.json' }}\n")


def jenkinsfile(jenkins: Installation) -> None:
    job = Job(jenkins, "example")
    job.approve(job.build("SUCCESS", SHORT="true"))
    job.widen_margins()
    assert {series["verdict"] for series in job.series(job.build("SUCCESS", SHORT="true"))} == {"pass"}
    log = job.log(job.build("FAILURE", SHORT="true", WORK="400"))
    assert re.search(r"FAIL +unit-rate.*\n +It is .*\n.* \d+\.\d% slower \(.* \d+ pairs", log), log


def pretend_deqp(jenkins: Installation) -> Path:
    return compile_fixture("pretend-deqp.c", jenkins.folder / "pretend-deqp")


def kill_and_restart(jenkins: Installation, victim: str) -> None:
    agent = jenkins.agents["lab"]
    if victim == "runner":
        agent.kill_runners()
    elif victim == "agent":
        jenkins.kill(agent.name)
        agent.start()
    else:
        jenkins.kill(victim)
        jenkins.start_controller()


def kills(jenkins: Installation) -> None:
    """SIGKILL for each process at each stage. Only a killed runner may cost a measurement, and never as a verdict."""
    job = Job(jenkins, "kills", TICKS)
    job.approve(job.build("SUCCESS"))
    job.widen_margins()
    approved = job.thresholds()
    for victim in ("runner", "agent", "controller"):
        for stage, sign in STAGES.items():
            build = job.start()
            wait_for(stage, lambda: sign in job.log(build))
            kill_and_restart(jenkins, victim)
            result = job.finish(build, "SUCCESS", "UNSTABLE" if victim == "runner" else "SUCCESS")
            whole = [series["verdict"] == "pass" and len(series["runs"][-1]["samples"]) == 40
                     for series in job.series(build)]
            assert (whole == [True]) == (result == "SUCCESS"), job.log(build)
            print(f"  {victim} killed while {stage}: {result}")
    job.build("SUCCESS")
    assert job.thresholds() == approved


def publishing_kills(jenkins: Installation) -> None:
    """SIGKILL at moments spread over the publishing of 400 slower series. None makes it green or harms the history."""
    job = Job(jenkins, "publishing kills", importing("many", 10, 400))
    first = job.build("SUCCESS")
    job.approve(first)
    approved = job.thresholds()
    job.define(importing("many", 20, 400))
    for victim, delay in itertools.product(("agent", "controller"), (0, 0.5, 1, 1.5)):
        build = job.start()
        wait_for("publishing", lambda: "[Pipeline] publishBenchmarks" in job.log(build))
        time.sleep(delay)
        kill_and_restart(jenkins, victim)
        print(f"  {victim} killed after {delay} s: {job.finish(build, 'FAILURE', 'UNSTABLE', 'ABORTED')}")
    job.define(importing("many", 10, 400))
    last = job.build("SUCCESS")
    points = list(csv.DictReader(job.request("benchmarks/trend.csv").decode().splitlines()))
    assert [sum(int(point["build"]) == build for point in points) for build in (first, last)] == [400, 400]
    assert all(point["verdict"] == "fail" for point in points if first < int(point["build"]) < last)
    assert job.thresholds() == approved


def conformance_kills(jenkins: Installation) -> None:
    """SIGKILL for each process in the middle of a conformance run. A run that was cut is never green."""
    job = Job(jenkins, "conformance kills", f"""node('lab') {{
        writeFile file: 'list.txt', text: (1..40).collect {{ "dEQP-GLES2.case${{it}}.sleep_200\\n" }}.join('')
        withBenchmarkDevice(serial: 'local') {{
            runGlConformance binary: '{pretend_deqp(jenkins)}', caseList: 'list.txt'
        }}
        publishBenchmarks()
    }}""")
    for victim in ("runner", "agent", "controller"):
        build = job.start()
        wait_for("cases run", lambda: "Running 40 cases" in job.log(build))
        time.sleep(2)
        kill_and_restart(jenkins, victim)
        result = job.finish(build, "UNSTABLE" if victim == "runner" else "SUCCESS")
        rates = [run["strictRate"] for run in job.find(f"{build}/conformance/api/json").get("conformance", [])
                 if run["complete"]]
        assert rates == ([] if victim == "runner" else [1]), job.log(build)
        print(f"  {victim} killed: {result}")


@contextmanager
def full(folder: Path) -> Iterator[None]:
    filler = folder / "filler"
    with suppress(OSError), open(filler, "wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    try:
        yield
    finally:
        filler.unlink()


def small_disk(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "none", folder], check=True)
    return folder


def full_disks(jenkins: Installation) -> None:
    job = Job(jenkins, "disk", importing("a", 10))
    store = small_disk(jenkins.home / "jobs/disk/device-benchmark")
    job.approve(job.build("SUCCESS"))
    approved = job.thresholds()
    job.define(importing("b", 10))
    second = job.build("SUCCESS")
    with full(store):
        try:
            job.approve(second)
            raise AssertionError("An approval was accepted on a full disk.")
        except urllib.error.HTTPError as refusal:
            assert "free space" in refusal.read().decode()
        job.define(importing("c", 10) + importing("a", 20))
        build = job.build("FAILURE")
        assert "free space" in job.log(build) and job.series(build), job.log(build)
    assert job.thresholds() == approved
    job.approve(second)
    assert "Regression: 1 failed" in job.log(job.build("FAILURE"))

    job = Job(jenkins, "agent disk", TICKS)
    calls = small_disk(jenkins.agents["lab"].root / "device-benchmark-runner/calls")
    build = job.start()
    wait_for("it measures", lambda: STAGES["measuring"] in job.log(build))
    with full(calls):
        job.finish(build, "UNSTABLE", "FAILURE")
        assert "free space" in job.log(build), job.log(build)
    job.build("SUCCESS")


def crowds(jenkins: Installation) -> None:
    """Twenty branches publish at once, and then twenty people each approve one series at once."""
    branches = ", ".join(f"b{index}: {{ {importing(f's{index}', 10)} }}" for index in range(20))
    job = Job(jenkins, "crowd", f"parallel({branches})")
    build = job.build("SUCCESS")
    ids = [series["id"] for series in job.find("benchmarks/api/json")["series"]]
    assert len(job.series(build)) == len(ids) == 20
    with ThreadPoolExecutor(20) as people:
        list(people.map(lambda series: job.approve(build, series), ids))
    assert len(job.thresholds()) == 20
    assert [series["verdict"] for series in job.series(job.build("SUCCESS"))] == ["pass"] * 20


def housekeeping(jenkins: Installation) -> None:
    """Builds are rotated, the approved one is deleted, and the job is renamed."""
    job = Job(jenkins, "old name", "properties([buildDiscarder(logRotator(numToKeepStr: '1'))])\n" + importing("a", 10))
    job.approve(job.build("SUCCESS"))
    job.build("SUCCESS")
    job.build("SUCCESS")
    wait_for("build 2 is rotated", lambda: not job.find("2/api/json"))
    job.request("1/toggleLogKeep", {})
    job.request("1/doDelete", {})
    job.request("confirmRename", {"newName": "new name"})
    job = Job(jenkins, "new name", importing("a", 20))
    job.build("FAILURE")
    series = job.find("benchmarks/api/json")["series"][0]["id"]
    points = job.find(f"benchmarks/series/{series}/api/json")["points"]
    assert [point["verdict"] for point in points] == ["no-threshold", "pass", "pass", "fail"]


def archive(jenkins: Installation) -> None:
    """The command line's archive, unpacked elsewhere, on a machine without a compiler."""
    folder = jenkins.folder / "unpäcked here"
    with tarfile.open(ROOT / "src/runner/target/devbench.tar.gz") as packed:
        packed.extractall(folder)
    variables = jenkins.agents["lab"].variables | {"LC_ALL": "C"}
    for benchmark in ("compiler --cases valid.mandelbrot.32", "unit-rate --scene mandelbrot --duration 1.5",
                      "system-load --workload playback --rounds 2 --duration 1"):
        subprocess.run([str(folder / "devbench/devbench"), "run", *benchmark.split(), "--device", "local", "--append",
                        "--out", "résults"], cwd=folder, env=variables, check=True)
    results = json.loads((folder / "résults/results.json").read_text())
    assert [series["value"] > 0 for series in results["series"]] == [True] * 3


ALL = [jenkinsfile, kills, publishing_kills, conformance_kills, full_disks, crowds, housekeeping, archive]
