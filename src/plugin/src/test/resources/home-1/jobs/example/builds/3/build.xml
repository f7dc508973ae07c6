<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1571.vb_423c255d6d9">
  <actions>
    <hudson.model.ParametersAction>
      <safeParameters class="sorted-set"/>
      <parameters>
        <hudson.model.StringParameterValue>
          <name>WORK</name>
          <description>Work per frame, in percent. 150 is a real regression.</description>
          <value>150</value>
        </hudson.model.StringParameterValue>
        <hudson.model.StringParameterValue>
          <name>RUNS</name>
          <description>Launches of each benchmark. Five make a good threshold.</description>
          <value>1</value>
        </hudson.model.StringParameterValue>
        <hudson.model.BooleanParameterValue>
          <name>SHORT</name>
          <description>Shortened runs, which are series of their own.</description>
          <value>true</value>
        </hudson.model.BooleanParameterValue>
      </parameters>
      <parameterDefinitionNames>
        <string>WORK</string>
        <string>RUNS</string>
        <string>SHORT</string>
      </parameterDefinitionNames>
    </hudson.model.ParametersAction>
    <hudson.model.CauseAction>
      <causeBag class="linked-hash-map">
        <entry>
          <hudson.model.Cause_-UserIdCause>
            <userId>admin</userId>
          </hudson.model.Cause_-UserIdCause>
          <int>1</int>
        </entry>
      </causeBag>
    </hudson.model.CauseAction>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <io.jenkins.plugins.devicebenchmark.pages.BuildAction plugin="device-benchmark@1.0-SNAPSHOT">
      <summary>
        <outcome>regressed</outcome>
        <passed>4</passed>
        <failed>1</failed>
        <inconclusive>0</inconclusive>
        <withoutThreshold>0</withoutThreshold>
        <headline>Regression: 1 failed, 4 passed.</headline>
        <judgedBy>this job</judgedBy>
        <conformance/>
      </summary>
      <candidatesDigest>a9b150053464f74ea0d9dad2efa371577612a4fa7d51aa81fce25582d88a804d</candidatesDigest>
      <steps>3</steps>
    </io.jenkins.plugins.devicebenchmark.pages.BuildAction>
  </actions>
  <queueId>5</queueId>
  <timestamp>1798195152660</timestamp>
  <startTime>1798195152663</startTime>
  <result>FAILURE</result>
  <duration>54408</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <completed>true</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>