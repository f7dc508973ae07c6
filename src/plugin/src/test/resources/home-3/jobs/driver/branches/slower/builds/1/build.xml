<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1571.vb_423c255d6d9">
  <actions>
    <hudson.model.CauseAction>
      <causeBag class="linked-hash-map">
        <entry>
          <jenkins.branch.BranchIndexingCause plugin="branch-api@2.1280.v0d4e5b_b_460ef"/>
          <int>1</int>
        </entry>
      </causeBag>
    </hudson.model.CauseAction>
    <jenkins.scm.api.SCMRevisionAction plugin="scm-api@728.vc30dcf7a_0df5">
      <sourceId>1</sourceId>
      <revision class="jenkins.plugins.git.GitBranchSCMRevision" plugin="git@5.10.1">
        <head class="jenkins.plugins.git.GitBranchSCMHead">
          <name>slower</name>
        </head>
        <hash>bcf837fd24c962b54dc2d7f57d039b7480ae246d</hash>
      </revision>
    </jenkins.scm.api.SCMRevisionAction>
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
        <judgedBy>the branch slower</judgedBy>
        <conformance/>
        <suites/>
        <changes/>
        <commits>
          <io.jenkins.plugins.devicebenchmark.store.CommitSummary>
            <repository>/srv/driver</repository>
            <id>bcf837fd24c962b54dc2d7f57d039b7480ae246d</id>
            <branch>slower</branch>
            <modified>false</modified>
            <library>false</library>
            <label>driver bcf837fd24 on slower</label>
          </io.jenkins.plugins.devicebenchmark.store.CommitSummary>
        </commits>
        <series/>
      </summary>
      <candidatesDigest>7220298da3496390f14203eec04fd4a9fbf75a8bbc9c2168f91ecc9e354587cd</candidatesDigest>
      <steps>1</steps>
    </io.jenkins.plugins.devicebenchmark.pages.BuildAction>
  </actions>
  <queueId>4</queueId>
  <timestamp>1798883908815</timestamp>
  <startTime>1798883908832</startTime>
  <result>SUCCESS</result>
  <duration>14611</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>node(&apos;lab&apos;) { writeFile file: &apos;a.json&apos;, text: &apos;{&quot;formatVersion&quot;: 1, &quot;series&quot;: [&apos; + &apos;a&apos;.tokenize().collect { &apos;{&quot;name&quot;: &quot;&apos; + it + &apos;&quot;, &quot;unit&quot;: &quot;ms&quot;, &quot;better&quot;: &quot;lower&quot;, &quot;runs&quot;: [{&quot;samples&quot;: [20.0, 20.01, 20.02, 20.03, 20.04, 20.05, 20.06, 20.07, 20.08, 20.09, 20.1, 20.11, 20.12, 20.13, 20.14, 20.15, 20.16, 20.17, 20.18, 20.19]}]}&apos; }.join(&apos;,&apos;) + &apos;]}&apos;
publishBenchmarks results: &apos;a.json&apos; }
</script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>202814803</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>184830590</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>727645781</long>
      </entry>
      <entry>
        <string>run</string>
        <long>735348268</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>161351696</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>170937470</long>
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