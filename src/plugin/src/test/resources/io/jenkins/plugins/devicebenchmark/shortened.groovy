// Goes before each example of the manual. The real steps get the example's own arguments, and some more that make them brief.
def withBenchmarkDevice(Map arguments = [:], Closure body) {
    Map phones = arguments.serial == 'local' ? [:] : [PHONES]
    withEnv(['DEVBENCH_HOME=LAB_FOLDER']) {
        steps.withBenchmarkDevice([coolDown: 0, waitTimeout: 300, deviceTimeout: 120] + phones + arguments, body)
    }
}

def compilerBenchmark(Map arguments = [:]) {
    steps.compilerBenchmark([cases: 'valid.mandelbrot.32', iterations: 5] + arguments)
}

def unitRateBenchmark(Map arguments) {
    steps.unitRateBenchmark([duration: 0.6, warmup: 0] + (arguments.scene ? [work: 10] : [:]) + arguments)
}

// No test sends mail.
def mail(Map arguments) { echo "Mail to ${arguments.to}: ${arguments.body}" }

