// Benchmarks the agent itself. For a phone, replace serial: 'local' by, say, model: 'Pixel 9'.
// Once a build is approved, each benchmark measures that build's subject again, in turn with this one's.
properties([parameters([
    string(name: 'WORK', defaultValue: '100', description: 'Work per frame, in percent. 115 is a real regression.'),
    string(name: 'RUNS', defaultValue: '1', description: 'Full-length launches of each benchmark.'),
    booleanParam(name: 'SHORT', defaultValue: false, description: 'Shortened runs, which are series of their own.')
])])

node {
    stage('Benchmark') {
        withBenchmarkDevice(serial: 'local') {
            if (params.SHORT) {
                compilerBenchmark control: 'approved', runs: params.RUNS, cases: 'valid.loop.dynamic.depth-2.vertex', iterations: 7
                unitRateBenchmark control: 'approved', runs: params.RUNS, scene: 'mandelbrot', work: params.WORK, duration: 2, warmup: 0.3
                systemLoadBenchmark control: 'approved', runs: params.RUNS, workload: 'playback', rounds: 2, duration: 0.5
            } else {
                compilerBenchmark control: 'approved', runs: params.RUNS
                unitRateBenchmark control: 'approved', runs: params.RUNS, scene: 'mandelbrot', work: params.WORK
                systemLoadBenchmark control: 'approved', runs: params.RUNS, workload: 'playback'
            }
        }
    }
    stage('Publish') {
        publishBenchmarks()
    }
}
