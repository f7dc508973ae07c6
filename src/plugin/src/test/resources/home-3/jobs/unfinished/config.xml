<?xml version='1.1' encoding='UTF-8'?>
<project>
  <keepDependencies>false</keepDependencies>
  <properties/>
  <scm class="hudson.scm.NullSCM"/>
  <assignedNode>bench</assignedNode>
  <canRoam>false</canRoam>
  <disabled>false</disabled>
  <blockBuildWhenDownstreamBuilding>false</blockBuildWhenDownstreamBuilding>
  <blockBuildWhenUpstreamBuilding>false</blockBuildWhenUpstreamBuilding>
  <triggers/>
  <concurrentBuild>false</concurrentBuild>
  <builders>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder plugin="device-benchmark@1.0-SNAPSHOT">
      <benchmark class="io.jenkins.plugins.devicebenchmark.steps.LatencyBenchmarkStep">
        <runs>1</runs>
        <stopOnLabFault>false</stopOnLabFault>
        <keepSubject>false</keepSubject>
        <command>:; now=$(python3 -c &apos;import time; print(time.monotonic_ns())&apos;); sleep 0.1; for i in $(seq 30); do echo devbench-time a $((now + i)) $i; echo devbench-time b $((now + 10 * 1000000 + i * 10000)) $i; done</command>
        <from>a</from>
        <to>b</to>
        <name>whole</name>
        <iterations>30</iterations>
        <warmup>0</warmup>
        <timeout>900.0</timeout>
      </benchmark>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder plugin="device-benchmark@1.0-SNAPSHOT">
      <benchmark class="io.jenkins.plugins.devicebenchmark.steps.LatencyBenchmarkStep">
        <runs>2</runs>
        <stopOnLabFault>false</stopOnLabFault>
        <keepSubject>false</keepSubject>
        <command>mkdir /srv/once || sleep 900; now=$(python3 -c &apos;import time; print(time.monotonic_ns())&apos;); sleep 0.1; for i in $(seq 30); do echo devbench-time a $((now + i)) $i; echo devbench-time b $((now + 10 * 1000000 + i * 10000)) $i; done</command>
        <from>a</from>
        <to>b</to>
        <name>cut</name>
        <iterations>30</iterations>
        <warmup>0</warmup>
        <timeout>900.0</timeout>
      </benchmark>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder>
  </builders>
  <publishers>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkPublisher plugin="device-benchmark@1.0-SNAPSHOT">
      <settings>
        <stopOnFailure>false</stopOnFailure>
        <skipPublishingChecks>false</skipPublishingChecks>
      </settings>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkPublisher>
  </publishers>
  <buildWrappers>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkDeviceWrapper plugin="device-benchmark@1.0-SNAPSHOT">
      <device>
        <serial>local</serial>
        <profile>bench</profile>
        <ignoreThermal>false</ignoreThermal>
        <ignoreLoad>false</ignoreLoad>
        <lockClocks>false</lockClocks>
        <latestMethod>false</latestMethod>
        <noGl>true</noGl>
      </device>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkDeviceWrapper>
  </buildWrappers>
</project>