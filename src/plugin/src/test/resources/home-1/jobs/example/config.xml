<?xml version='1.1' encoding='UTF-8'?>
<flow-definition plugin="workflow-job@1571.vb_423c255d6d9">
  <actions>
    <org.jenkinsci.plugins.workflow.multibranch.JobPropertyTrackerAction plugin="workflow-multibranch@821.vc3b_4ea_780798">
      <jobPropertyDescriptors>
        <string>hudson.model.ParametersDefinitionProperty</string>
      </jobPropertyDescriptors>
    </org.jenkinsci.plugins.workflow.multibranch.JobPropertyTrackerAction>
  </actions>
  <description>A demonstration with shortened runs.</description>
  <keepDependencies>false</keepDependencies>
  <properties>
    <hudson.model.ParametersDefinitionProperty>
      <parameterDefinitions>
        <hudson.model.StringParameterDefinition>
          <name>WORK</name>
          <description>Work per frame, in percent. 150 is a real regression.</description>
          <defaultValue>100</defaultValue>
          <trim>false</trim>
        </hudson.model.StringParameterDefinition>
        <hudson.model.StringParameterDefinition>
          <name>RUNS</name>
          <description>Launches of each benchmark. Five make a good threshold.</description>
          <defaultValue>1</defaultValue>
          <trim>false</trim>
        </hudson.model.StringParameterDefinition>
        <hudson.model.BooleanParameterDefinition>
          <name>SHORT</name>
          <description>Shortened runs, which are series of their own.</description>
          <defaultValue>false</defaultValue>
        </hudson.model.BooleanParameterDefinition>
      </parameterDefinitions>
    </hudson.model.ParametersDefinitionProperty>
  </properties>
  <definition class="org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition" plugin="workflow-cps@4275.vb_0565eb_a_3d36">
    <script>// Benchmarks the agent itself. For a phone, replace serial: &apos;local&apos; by, say, model: &apos;Pixel 9&apos;.
properties([parameters([
    string(name: &apos;WORK&apos;, defaultValue: &apos;100&apos;, description: &apos;Work per frame, in percent. 150 is a real regression.&apos;),
    string(name: &apos;RUNS&apos;, defaultValue: &apos;1&apos;, description: &apos;Launches of each benchmark. Five make a good threshold.&apos;),
    booleanParam(name: &apos;SHORT&apos;, defaultValue: false, description: &apos;Shortened runs, which are series of their own.&apos;)
])])

node {
    stage(&apos;Benchmark&apos;) {
        withBenchmarkDevice(serial: &apos;local&apos;) {
            if (params.SHORT) {
                compilerBenchmark runs: params.RUNS, cases: &apos;valid.mandelbrot.*&apos;, iterations: 7
                unitRateBenchmark runs: params.RUNS, scene: &apos;mandelbrot&apos;, work: params.WORK, duration: 5
                systemLoadBenchmark runs: params.RUNS, workload: &apos;playback&apos;, rounds: 3, duration: 1
            } else {
                compilerBenchmark runs: params.RUNS
                unitRateBenchmark runs: params.RUNS, scene: &apos;mandelbrot&apos;, work: params.WORK
                systemLoadBenchmark runs: params.RUNS, workload: &apos;playback&apos;
            }
        }
    }
    stage(&apos;Publish&apos;) {
        publishBenchmarks()
    }
}
</script>
    <sandbox>true</sandbox>
  </definition>
  <triggers/>
  <disabled>false</disabled>
</flow-definition>