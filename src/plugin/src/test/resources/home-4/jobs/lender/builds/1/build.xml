<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1571.vb_423c255d6d9">
  <actions>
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
        <outcome>unjudged</outcome>
        <passed>0</passed>
        <failed>0</failed>
        <inconclusive>0</inconclusive>
        <withoutThreshold>1</withoutThreshold>
        <muted>0</muted>
        <accepted>0</accepted>
        <unexercised>0</unexercised>
        <paired>0</paired>
        <withoutApproval>0</withoutApproval>
        <controlProblems>0</controlProblems>
        <headline>Measured: 1 without a threshold.</headline>
        <judgedBy>this job</judgedBy>
        <conformance/>
        <suites/>
        <changes/>
        <commits/>
        <series/>
      </summary>
      <candidatesDigest>4f120138bb26be3fae9c740525c5325278401c66d2d2b6a66d0add9f395b2910</candidatesDigest>
      <steps>1</steps>
    </io.jenkins.plugins.devicebenchmark.pages.BuildAction>
  </actions>
  <queueId>1</queueId>
  <timestamp>1798897208705</timestamp>
  <startTime>1798897208781</startTime>
  <result>SUCCESS</result>
  <duration>11230</duration>
  <charset>UTF-8</charset>
  <keepLog>true</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>node(&apos;lab&apos;) { writeFile file: &apos;a.json&apos;, text: &apos;{&quot;formatVersion&quot;: 1, &quot;series&quot;: [&apos; + &apos;a&apos;.tokenize().collect { &apos;{&quot;name&quot;: &quot;&apos; + it + &apos;&quot;, &quot;unit&quot;: &quot;ms&quot;, &quot;better&quot;: &quot;lower&quot;, &quot;runs&quot;: [{&quot;samples&quot;: [10.0, 10.01, 10.02, 10.03, 10.04, 10.05, 10.06, 10.07, 10.08, 10.09, 10.1, 10.11, 10.12, 10.13, 10.14, 10.15, 10.16, 10.17, 10.18, 10.19]}]}&apos; }.join(&apos;,&apos;) + &apos;]}&apos;
publishBenchmarks results: &apos;a.json&apos; }
</script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>154496759</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>993936717</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>1460614203</long>
      </entry>
      <entry>
        <string>run</string>
        <long>1620493150</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>1107402105</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>665582586</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>9</iota>
    <head>1:9</head>
    <done>true</done>
    <resumeBlocked>false</resumeBlocked>
    <storageDir>workflow-completed</storageDir>
  </execution>
  <completed>true</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>