"""Jobs that store everything which the first release did not have."""

import json
import subprocess
from datetime import date, timedelta
from pathlib import Path

from chaos.jobs import FREESTYLE
from installation import Agent, Installation, Job, wait_for
from scenarios import importing
from upgrade import stored
from upgrade.stored import DEFAULTS, DEVICE, approve_baseline, commit, conformance_step, latency, leased

GERRIT = "properties([parameters([string(name: 'GERRIT_CHANGE_NUMBER'), string(name: 'GERRIT_BRANCH')])])\n"


def results(**millis: int) -> str:
    series = [{"name": name, "unit": "ms", "better": "lower",
               "runs": [{"samples": [time + step / 100 for step in range(5)]}]} for name, time in millis.items()]
    series[0] |= {"traces": ["first.trace"]}
    size = {"name": "size", "unit": "B", "better": "lower", "exact": True, "runs": [{"samples": [4096]}]}
    return json.dumps({"formatVersion": 1, "series": [*series, size]})


def decisions(jenkins: Installation) -> None:
    """Commits, alerts, an exact series, a budget, a mute, an accepted slowdown, and the terms of a change's target."""
    repository = jenkins.folder / "app"
    commit(repository, {"r.json": results(decode=10, encode=10), "first.trace": "A trace"}, "Measure")
    job = Job(jenkins, "decisions", GERRIT + f"node('lab') {{ git url: '{repository}', branch: 'main'\n"
                                             "sh 'touch r.json'\npublishBenchmarks results: 'r.json' }")
    job.approve(job.build("SUCCESS"))
    job.request("benchmarks/thresholds/budget", {"name": "decode", "limit": "under 50 ms", "reason": "Promised"})
    until = date.today() + timedelta(days=7)
    job.request("benchmarks/thresholds/mute", {"name": "encode", "until": until.isoformat(), "reason": "Flaky"})
    commit(repository, {"r.json": results(decode=20, encode=20)}, "Round correctly")
    job.build("FAILURE", GERRIT_BRANCH="")
    alert = job.find("benchmarks/alerts/api/json")["alerts"][0]["id"]
    job.request(f"benchmarks/alerts/{alert}/decide", {"decision": "being-fixed", "owner": "ada", "reason": "Seen",
                                                      "bug": "https://bugs.example.org/1"})
    commit(repository, {"r.json": results(decode=30, encode=10)}, "Round better")
    change = {"GERRIT_CHANGE_NUMBER": "7", "GERRIT_BRANCH": "main"}
    job.request(f"{job.build('FAILURE', **change)}/benchmarks/accept/submit", {"series": "all", "reason": "Meant"})
    job.build("SUCCESS", "FAILURE", **change)


def pairs(jenkins: Installation) -> None:
    """An approved subject, and pairs against it."""
    def timed(millis: int) -> str:
        speed = jenkins.folder / "speed"
        step = latency("codec", f"$(cat {speed})", more=", control: 'approved'")
        return (f"node('lab') {{ writeFile file: 'speed', text: '{millis}' }}\n"
                + leased(step, DEVICE + f", push: ['speed={speed}']"))

    job = Job(jenkins, "pairs", timed(10))
    job.approve(job.build("SUCCESS"))
    job.define(timed(20))
    job.build("FAILURE")


def pictures(jenkins: Installation) -> None:
    job = Job(jenkins, "pictures", leased("unitRateBenchmark scene: 'fill-rate', duration: 1\n", "serial: 'local'"))
    job.approve(job.build("SUCCESS"))


def bisection(jenkins: Installation) -> None:
    repository = jenkins.folder / "codec sources"
    for millis in (5, 6):
        commit(repository, {"prog": f"echo name,value,unit; echo decode,{millis},ms"}, f"Take {millis}")
    Job(jenkins, "bisection", f"""node('lab') {{ git url: '{repository}', branch: 'main'
        withBenchmarkDevice({DEVICE}) {{
            bisectBenchmark good: 'HEAD~1', bad: 'HEAD', build: 'true', series: 'decode', benchmark: 'command',
                options: ['command=sh prog', 'results=-']
        }} }}""").build("SUCCESS")


def limits(name: str, millis: int) -> str:
    runs = [{"samples": [millis + step / 20 for step in range(5)]}]
    return json.dumps({"formatVersion": 1,
                       "thresholds": [{"name": name, "unit": "ms", "better": "lower", "runs": runs}]})


def allow_limits(job: Job) -> None:
    job.jenkins.script(f"""{DEFAULTS}.with {{
        thresholdFiles += it.class.classLoader.loadClass(it.class.packageName + '.AllowedFile')
            .newInstance('{job.name}', 'limits.json')
        save() }}""")


def file_in_git(jenkins: Installation) -> None:
    """A file of thresholds judges a job, which has been renamed."""
    job = Job(jenkins, "former", f"node('lab') {{ writeFile file: 'limits.json', text: '{limits('a', 10)}' }}\n"
                                 + importing("a", 10))
    allow_limits(job)
    job.build("SUCCESS")
    job.request("confirmRename", {"newName": "file"})


def redacted(jenkins: Installation) -> None:
    job = Job(jenkins, "redacted", importing("made-up-value", 10))
    job.approve(job.build("SUCCESS"))
    job.request("benchmarks/redaction/remove", {"variable": "TOKEN", "value": "made-up-value", "reason": "Leaked"})


def baselines(jenkins: Installation) -> None:
    job = Job(jenkins, "baselines", leased(conformance_step(jenkins, ["a.good", "b.fail"])))
    approve_baseline(job, job.build("SUCCESS", "UNSTABLE"))


def landing(jenkins: Installation) -> None:
    """Git tells of two changes with accepted slowdowns. The first has landed, and the second has not."""
    repository = jenkins.folder / "player"
    commit(repository, {"r.json": results(decode=10), "first.trace": "A trace"}, "Measure")
    job = Job(jenkins, "landing", GERRIT.replace("])])", ", string(name: 'GERRIT_PATCHSET_REVISION')])])")
              + f"node('lab') {{ git url: '{repository}', branch: params.GERRIT_CHANGE_NUMBER ? 'change' : 'main'\n"
                "sh 'touch r.json'\npublishBenchmarks results: 'r.json', checksName: 'Decoder' }")
    job.approve(job.build("SUCCESS"))
    git = ["git", "-C", str(repository)]
    subprocess.run([*git, "checkout", "-qb", "change"], check=True)
    for number, millis in (("7", 20), ("8", 30)):
        commit(repository, {"r.json": results(decode=millis)}, f"Take {millis}")
        head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
        build = job.build("FAILURE", GERRIT_CHANGE_NUMBER=number, GERRIT_BRANCH="main", GERRIT_PATCHSET_REVISION=head)
        job.request(f"{build}/benchmarks/accept/submit", {"series": "all", "reason": "Meant"})
        if number == "7":
            subprocess.run([*git, "branch", "-qf", "main", head], check=True)
            job.build("SUCCESS", GERRIT_BRANCH="")


def branches(jenkins: Installation) -> None:
    """A multibranch project keeps the ledgers of its branches, and a job names one of them as its reference."""
    next(stored.branches(jenkins))
    Job(jenkins, "driver/job/main").build("SUCCESS")
    Job(jenkins, "borrower", "benchmarkRule referenceJob: 'driver/main'\n" + importing("a", 10)).build("SUCCESS")


def unfinished(jenkins: Installation) -> None:
    """A freestyle build holds a lease. One benchmark has ended, and the next stands still in its second run."""
    once = jenkins.folder / "once"
    steps = [["latencyBenchmark", {"name": name, "command": stored.command(10, first), "from": "a", "to": "b",
                                   "iterations": 30, "warmup": 0, "timeout": 900, "runs": runs}]
             for name, first, runs in (("whole", ":", 1), ("cut", f"mkdir {once} || sleep 900", 2))]
    Agent(jenkins, "bench", blind=True)
    jenkins.script(FREESTYLE, json.dumps({"name": "unfinished", "agent": "bench", "steps": steps, "publish": {},
                                          "device": {"serial": "local", "profile": "bench", "noGl": True}}))
    job = Job(jenkins, "unfinished")
    build = job.start()
    wait_for("the second run begins", lambda: "Run 2 of" in job.log(build))
    pending = jenkins.home / "jobs/unfinished/builds/1/device-benchmark/pending"
    wait_for("the controller has the first", lambda: any(
        "latency.cut" in text and "samples" in text for text in map(Path.read_text, pending.rglob("results.json"))))


def under_review(jenkins: Installation) -> None:
    """A slower change, with laxer thresholds and a milder result, has published once and then measured more."""
    repository = jenkins.folder / "mixer"
    commit(repository, {"r.json": results(mix=10), "limits.json": limits("mix", 10), "first.trace": "A trace"}, "Mix")
    subprocess.run(["git", "-C", repository, "checkout", "-qb", "change"], check=True)
    commit(repository, {"r.json": results(mix=20), "limits.json": limits("mix", 20)}, "Take longer")
    job = Job(jenkins, "review", GERRIT + f"""def change = params.GERRIT_CHANGE_NUMBER
        node('lab') {{ git url: '{repository}', branch: change ? 'change' : 'main'; sh 'touch r.json'
            publishBenchmarks results: 'r.json', onRegression: change ? 'UNSTABLE' : 'FAILURE' }}
        if (currentBuild.number == 3) {{
            node('lab') {{ withBenchmarkDevice({DEVICE}) {{ {latency("later", 10)} }} }}
            sleep 900
        }}""")
    allow_limits(job)
    job.build("SUCCESS")
    job.build("FAILURE", GERRIT_CHANGE_NUMBER="7", GERRIT_BRANCH="main")
    build = job.start(GERRIT_CHANGE_NUMBER="7", GERRIT_BRANCH="main")
    wait_for("the change waits", lambda: "Sleeping for" in job.log(build))


def expecting(jenkins: Installation) -> None:
    """A build has measured nothing yet, and will name a reference job when it publishes."""
    lender = Job(jenkins, "lender", importing("a", 10))
    lender.approve(lender.build("SUCCESS"))
    job = Job(jenkins, "expecting", "sleep 900\npublishBenchmarks referenceJob: 'lender'")
    build = job.start()
    wait_for("the build waits", lambda: "Sleeping for" in job.log(build))


def labels(jenkins: Installation) -> None:
    """An agent offers its devices as labels. It never connects, and so starts no adb server."""
    jenkins.script("""
        def agent = new hudson.slaves.DumbSlave('shelf', '/srv/shelf', new hudson.slaves.JNLPLauncher())
        agent.nodeProperties.add(Jenkins.get().pluginManager.uberClassLoader
            .loadClass('io.jenkins.plugins.devicebenchmark.labels.OfferBenchmarkDevices').newInstance(prefix: 'phone'))
        Jenkins.get().addNode(agent)""")


ALL = [decisions, pairs, pictures, bisection, file_in_git, redacted, baselines, landing, branches, unfinished,
       under_review, expecting, labels]
