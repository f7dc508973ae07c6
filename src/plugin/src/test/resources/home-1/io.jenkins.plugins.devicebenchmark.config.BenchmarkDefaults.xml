<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults plugin="device-benchmark@1.0-SNAPSHOT">
  <ruleOptions/>
  <minBattery>40</minBattery>
</io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults>