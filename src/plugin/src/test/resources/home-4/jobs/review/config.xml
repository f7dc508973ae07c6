<?xml version='1.1' encoding='UTF-8'?>
<flow-definition plugin="workflow-job@1571.vb_423c255d6d9">
  <actions>
    <org.jenkinsci.plugins.workflow.multibranch.JobPropertyTrackerAction plugin="workflow-multibranch@821.vc3b_4ea_780798">
      <jobPropertyDescriptors>
        <string>hudson.model.ParametersDefinitionProperty</string>
      </jobPropertyDescriptors>
    </org.jenkinsci.plugins.workflow.multibranch.JobPropertyTrackerAction>
  </actions>
  <keepDependencies>false</keepDependencies>
  <properties>
    <hudson.model.ParametersDefinitionProperty>
      <parameterDefinitions>
        <hudson.model.StringParameterDefinition>
          <name>GERRIT_CHANGE_NUMBER</name>
          <trim>false</trim>
        </hudson.model.StringParameterDefinition>
        <hudson.model.StringParameterDefinition>
          <name>GERRIT_BRANCH</name>
          <trim>false</trim>
        </hudson.model.StringParameterDefinition>
      </parameterDefinitions>
    </hudson.model.ParametersDefinitionProperty>
  </properties>
  <definition class="org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition" plugin="workflow-cps@4275.vb_0565eb_a_3d36">
    <script>properties([parameters([string(name: &apos;GERRIT_CHANGE_NUMBER&apos;), string(name: &apos;GERRIT_BRANCH&apos;)])])
def change = params.GERRIT_CHANGE_NUMBER
        node(&apos;lab&apos;) { git url: &apos;/srv/mixer&apos;, branch: change ? &apos;change&apos; : &apos;main&apos;; sh &apos;touch r.json&apos;
            publishBenchmarks results: &apos;r.json&apos;, onRegression: change ? &apos;UNSTABLE&apos; : &apos;FAILURE&apos; }
        if (currentBuild.number == 3) {
            node(&apos;lab&apos;) { withBenchmarkDevice(serial: &apos;local&apos;, profile: &apos;bench&apos;, noGl: true) { latencyBenchmark name: &apos;later&apos;, command: &apos;&apos;&apos;:; now=$(python3 -c &apos;import time; print(time.monotonic_ns())&apos;); sleep 0.1; for i in $(seq 30); do echo devbench-time a $((now + i)) $i; echo devbench-time b $((now + 10 * 1000000 + i * 10000)) $i; done&apos;&apos;&apos;, from: &apos;a&apos;, to: &apos;b&apos;, iterations: 30, warmup: 0, timeout: 900
 } }
            sleep 900
        }</script>
    <sandbox>true</sandbox>
  </definition>
  <triggers/>
  <disabled>false</disabled>
</flow-definition>