// Benchmarks the agent itself. For a phone, replace serial: 'local' by, say, model: 'Pixel 9'.
properties([parameters([
    string(name: 'WORK', defaultValue: '100', description: 'Work per frame, in percent. 150 is a real regression.'),
    string(name: 'RUNS', defaultValue: '1', description: 'Launches of each benchmark. Five make a good threshold.'),
    booleanParam(name: 'SHORT', defaultValue: false, description: 'Shortened runs, which are series of their own.')
])])

node {
    stage('Benchmark') {
        withBenchmarkDevice(serial: 'local') {
            if (params.SHORT) {
                compilerBenchmark runs: params.RUNS, cases: 'valid.mandelbrot.*', iterations: 7
                unitRateBenchmark runs: params.RUNS, scene: 'mandelbrot', work: params.WORK, duration: 5
                systemLoadBenchmark runs: params.RUNS, workload: 'playback', rounds: 3, duration: 1
            } else {
                compilerBenchmark runs: params.RUNS
                unitRateBenchmark runs: params.RUNS, scene: 'mandelbrot', work: params.WORK
                systemLoadBenchmark runs: params.RUNS, workload: 'playback'
            }
        }
    }
    stage('Publish') {
        publishBenchmarks()
    }
}
