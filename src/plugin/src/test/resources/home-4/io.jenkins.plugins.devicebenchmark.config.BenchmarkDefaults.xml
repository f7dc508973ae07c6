<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults plugin="device-benchmark@1.0-SNAPSHOT">
  <ruleOptions/>
  <thresholdFiles>
    <io.jenkins.plugins.devicebenchmark.config.AllowedFile>
      <job>review</job>
      <path>limits.json</path>
    </io.jenkins.plugins.devicebenchmark.config.AllowedFile>
  </thresholdFiles>
</io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults>