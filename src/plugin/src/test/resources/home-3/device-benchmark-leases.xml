<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.devicebenchmark.agent.OpenLeases_-Stored plugin="device-benchmark@1.0-SNAPSHOT">
  <formatVersion>1</formatVersion>
  <leases>
    <io.jenkins.plugins.devicebenchmark.agent.Lease>
      <id>2d800d88-6824-4536-8c8e-3d75a8f86d36</id>
      <node>bench</node>
      <devbenchHome>/srv/the agént bench/lab</devbenchHome>
      <disposable>false</disposable>
      <build>unfinished#1</build>
      <withoutDevices>false</withoutDevices>
      <abandoned>false</abandoned>
      <removedSince>0</removedSince>
    </io.jenkins.plugins.devicebenchmark.agent.Lease>
  </leases>
</io.jenkins.plugins.devicebenchmark.agent.OpenLeases_-Stored>