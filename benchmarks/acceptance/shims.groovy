// Goes before each example of the manual. The real steps run with the example's arguments, but briefly, and on the agent itself.
def withBenchmarkDevice(Map arguments = [:], Closure body) {
    Map own = arguments.findAll { !(it.key in ['model', 'labels', 'count', 'install', 'push', 'glLibrary']) }
    steps.withBenchmarkDevice(own + [serial: 'local', profile: arguments.model ?: 'any'], body)
}

def compilerBenchmark(Map arguments = [:]) { steps.compilerBenchmark(arguments + [cases: 'cache.mandelbrot.32', iterations: 5]) }

def unitRateBenchmark(Map arguments) {
    Map own = arguments.command ? [command: 'while :; do echo; sleep 0.01; done'] : [:]
    steps.unitRateBenchmark(arguments + own + [duration: 1, runs: 1])
}

def systemLoadBenchmark(Map arguments) { steps.systemLoadBenchmark(arguments + [duration: 1, rounds: 1, work: 25, minIdle: 0]) }

def benchmarkRule(Map arguments) { steps.benchmarkRule(arguments + [referenceJob: 'reference']) }

// The agent is no phone, so every latency is that of a shell loop.
def latencyBenchmark(Map arguments = [:]) {
    steps.latencyBenchmark from: 'a', to: 'b', iterations: 5, warmup: 0,
        command: 'while :; do echo devbench-time a now; sleep 0.02; echo devbench-time b now; done'
}

def commandBenchmark(Map arguments) { steps.commandBenchmark(arguments + [command: 'echo name,value,unit; echo decode,5,ms']) }

// Two commits of a program that reports its own time.
def bisectBenchmark(Map arguments) {
    steps.sh """git init -q .
        for millis in 5 6; do
            echo "echo name,value,unit; echo decode,\$millis,ms" >prog && git add prog
            git -c user.name=A -c user.email=a@example.org commit -qm "Take \$millis"
        done"""
    steps.bisectBenchmark(arguments + [good: 'HEAD~1', build: 'true', series: 'decode', benchmark: 'command', options: ['command=sh prog', 'results=-']])
}

def runGlConformance(Map arguments) {
    for (name in (arguments.expectedFailures ?: []) + (arguments.flakes ?: [])) {
        writeFile file: name, text: ''
    }
    writeFile file: arguments.caseList, text: (1..40).collect { "dEQP-GLES2.case${it}\n" }.join('')
    steps.runGlConformance(arguments + [binary: 'PRETEND_DEQP'])
}

// These stand for the user's own build and plugins.
def withCredentials(List bindings, Closure body) { withEnv(bindings.collect { "${it.variable}=a made-up value" }, body) }

def string(Map binding) { binding }

scm = 'the repository'

def checkout(String source) {}

def unstash(String name) {}

def mail(Map arguments) { assert arguments.body }

def junit(Map arguments) { assert fileExists(arguments.testResults) }

def sh(String command) {
    writeFile file: 'app-benchmarkData.json', text: '{"formatVersion": 1, "series": [{"name": "a", "unit": "ms", "better": "lower", "runs": [{"samples": [1]}]}]}'
}

