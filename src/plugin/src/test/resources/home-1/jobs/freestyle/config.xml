<?xml version='1.1' encoding='UTF-8'?>
<project>
  <keepDependencies>false</keepDependencies>
  <properties>
    <io.jenkins.plugins.devicebenchmark.config.SharedThresholds plugin="device-benchmark@1.0-SNAPSHOT">
      <jobs>apps/*</jobs>
    </io.jenkins.plugins.devicebenchmark.config.SharedThresholds>
  </properties>
  <scm class="hudson.scm.NullSCM"/>
  <canRoam>false</canRoam>
  <disabled>false</disabled>
  <blockBuildWhenDownstreamBuilding>false</blockBuildWhenDownstreamBuilding>
  <blockBuildWhenUpstreamBuilding>false</blockBuildWhenUpstreamBuilding>
  <triggers/>
  <concurrentBuild>false</concurrentBuild>
  <builders>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder plugin="device-benchmark@1.0-SNAPSHOT">
      <benchmark class="io.jenkins.plugins.devicebenchmark.steps.CompilerBenchmarkStep">
        <stopOnLabFault>false</stopOnLabFault>
        <cases>valid.*</cases>
      </benchmark>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder plugin="device-benchmark@1.0-SNAPSHOT">
      <benchmark class="io.jenkins.plugins.devicebenchmark.steps.UnitRateBenchmarkStep">
        <runs>5</runs>
        <stopOnLabFault>false</stopOnLabFault>
        <scene>mandelbrot</scene>
      </benchmark>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder plugin="device-benchmark@1.0-SNAPSHOT">
      <benchmark class="io.jenkins.plugins.devicebenchmark.steps.SystemLoadBenchmarkStep">
        <stopOnLabFault>false</stopOnLabFault>
        <workload>playback</workload>
      </benchmark>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder plugin="device-benchmark@1.0-SNAPSHOT">
      <benchmark class="io.jenkins.plugins.devicebenchmark.steps.LatencyBenchmarkStep">
        <stopOnLabFault>false</stopOnLabFault>
        <install/>
        <arguments/>
        <app>org.example</app>
      </benchmark>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder>
  </builders>
  <publishers>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkPublisher plugin="device-benchmark@1.0-SNAPSHOT">
      <settings>
        <onRegression>UNSTABLE</onRegression>
      </settings>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkPublisher>
  </publishers>
  <buildWrappers>
    <io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkDeviceWrapper plugin="device-benchmark@1.0-SNAPSHOT">
      <device>
        <model>Pixel 9</model>
        <labels>
          <string>rooted</string>
        </labels>
        <install/>
        <push/>
        <minBattery>30</minBattery>
        <ignoreThermal>false</ignoreThermal>
        <lockClocks>false</lockClocks>
        <noGl>false</noGl>
        <env/>
      </device>
      <rule>
        <name>classic</name>
        <options/>
      </rule>
    </io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkDeviceWrapper>
  </buildWrappers>
</project>