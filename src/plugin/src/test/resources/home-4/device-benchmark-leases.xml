<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.devicebenchmark.agent.OpenLeases_-Stored plugin="device-benchmark@1.0-SNAPSHOT">
  <formatVersion>1</formatVersion>
  <leases/>
</io.jenkins.plugins.devicebenchmark.agent.OpenLeases_-Stored>