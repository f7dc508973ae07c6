<?xml version='1.1' encoding='UTF-8'?>
<slave>
  <name>shelf</name>
  <remoteFS>/srv/shelf</remoteFS>
  <numExecutors>1</numExecutors>
  <mode>NORMAL</mode>
  <launcher class="hudson.slaves.JNLPLauncher">
    <workDirSettings>
      <disabled>false</disabled>
      <internalDir>remoting</internalDir>
      <failIfWorkDirIsMissing>false</failIfWorkDirIsMissing>
    </workDirSettings>
    <webSocket>false</webSocket>
  </launcher>
  <label></label>
  <nodeProperties>
    <io.jenkins.plugins.devicebenchmark.labels.OfferBenchmarkDevices plugin="device-benchmark@1.0-SNAPSHOT">
      <prefix>phone</prefix>
    </io.jenkins.plugins.devicebenchmark.labels.OfferBenchmarkDevices>
  </nodeProperties>
</slave>