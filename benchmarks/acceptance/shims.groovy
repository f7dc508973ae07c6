// Goes before each example of the manual. The real steps run with the example's arguments, but briefly, and on the agent itself.
def withBenchmarkDevice(Map arguments = [:], Closure body) {
    Map own = arguments.findAll { !(it.key in ['model', 'labels', 'count', 'install']) }
    steps.withBenchmarkDevice(own + [serial: 'local', profile: arguments.model ?: 'any'], body)
}

def compilerBenchmark(Map arguments = [:]) { steps.compilerBenchmark(arguments + [cases: 'cache.mandelbrot.32', iterations: 5]) }

def unitRateBenchmark(Map arguments) { steps.unitRateBenchmark(arguments + [duration: 1, runs: 1]) }

def systemLoadBenchmark(Map arguments) { steps.systemLoadBenchmark(arguments + [duration: 1, rounds: 1, work: 25, minIdle: 0]) }

def benchmarkRule(Map arguments) { steps.benchmarkRule(arguments + [referenceJob: 'reference']) }

// These stand for the user's own build and plugins.
def junit(Map arguments) { assert fileExists(arguments.testResults) }

def sh(String command) {
    writeFile file: 'app-benchmarkData.json', text: '{"formatVersion": 1, "series": [{"name": "a", "unit": "ms", "better": "lower", "runs": [{"samples": [1]}]}]}'
}

