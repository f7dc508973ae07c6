<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1571.vb_423c255d6d9">
  <actions>
    <hudson.model.ParametersAction>
      <safeParameters class="sorted-set"/>
      <parameters>
        <hudson.model.StringParameterValue>
          <name>GERRIT_CHANGE_NUMBER</name>
          <value>7</value>
        </hudson.model.StringParameterValue>
        <hudson.model.StringParameterValue>
          <name>GERRIT_BRANCH</name>
          <value>main</value>
        </hudson.model.StringParameterValue>
      </parameters>
      <parameterDefinitionNames>
        <string>GERRIT_CHANGE_NUMBER</string>
        <string>GERRIT_BRANCH</string>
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
    <hudson.plugins.git.util.BuildData plugin="git@5.10.1">
      <buildsByBranchName>
        <entry>
          <string>refs/remotes/origin/main</string>
          <hudson.plugins.git.util.Build>
            <marked plugin="git-client@6.6.0">
              <sha1>339d96ad6a0e9b025b6ec61e13c4e612d852fe81</sha1>
              <branches class="list">
                <hudson.plugins.git.Branch>
                  <sha1 reference="../../../sha1"/>
                  <name>refs/remotes/origin/main</name>
                </hudson.plugins.git.Branch>
              </branches>
            </marked>
            <revision plugin="git-client@6.6.0">
              <sha1 reference="../../marked/sha1"/>
              <branches class="list">
                <hudson.plugins.git.Branch reference="../../../marked/branches/hudson.plugins.git.Branch"/>
              </branches>
            </revision>
            <hudsonBuildNumber>1</hudsonBuildNumber>
          </hudson.plugins.git.util.Build>
        </entry>
        <entry>
          <string>refs/remotes/origin/change</string>
          <hudson.plugins.git.util.Build>
            <marked plugin="git-client@6.6.0">
              <sha1>b40eead19cdb90bf755aa1e06f34e081115d9225</sha1>
              <branches class="list">
                <hudson.plugins.git.Branch>
                  <sha1 reference="../../../sha1"/>
                  <name>refs/remotes/origin/change</name>
                </hudson.plugins.git.Branch>
              </branches>
            </marked>
            <revision reference="../marked"/>
            <hudsonBuildNumber>3</hudsonBuildNumber>
          </hudson.plugins.git.util.Build>
        </entry>
      </buildsByBranchName>
      <lastBuild reference="../buildsByBranchName/entry[2]/hudson.plugins.git.util.Build"/>
      <remoteUrls>
        <string>/srv/mixer</string>
      </remoteUrls>
    </hudson.plugins.git.util.BuildData>
    <org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState plugin="workflow-scm-step@466.va_d69e602552b_">
      <revisionStates>
        <entry>
          <string>git /srv/mixer</string>
          <hudson.scm.SCMRevisionState_-None/>
        </entry>
      </revisionStates>
    </org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState>
    <io.jenkins.plugins.devicebenchmark.pages.BuildAction plugin="device-benchmark@1.0-SNAPSHOT">
      <summary>
        <outcome>regressed</outcome>
        <passed>0</passed>
        <failed>1</failed>
        <inconclusive>0</inconclusive>
        <withoutThreshold>1</withoutThreshold>
        <muted>0</muted>
        <accepted>0</accepted>
        <unexercised>0</unexercised>
        <paired>0</paired>
        <withoutApproval>0</withoutApproval>
        <controlProblems>0</controlProblems>
        <headline>Regression: 1 failed, 1 without a threshold. This change asks for terms that may be looser than those of this job, and is overruled: onRegression UNSTABLE instead of FAILURE. This change&apos;s own limits.json differs from that of this job (it changes mix on default), and judges nothing until it is merged and built.</headline>
        <judgedBy>the file limits.json of this job (build 1, commit 339d96ad6a0e, SHA-256 dfc9f0354dcf)</judgedBy>
        <thresholdFile>
          <path>limits.json</path>
          <digest>dfc9f0354dcf96b5bf59e92491bef8e7569191b68db9dedc5a44aca3cb9a921b</digest>
          <commit>339d96ad6a0e9b025b6ec61e13c4e612d852fe81</commit>
          <job>review</job>
          <build>1</build>
        </thresholdFile>
        <conformance/>
        <suites/>
        <changes/>
        <commits>
          <io.jenkins.plugins.devicebenchmark.store.CommitSummary>
            <repository>/srv/mixer</repository>
            <id>b40eead19cdb90bf755aa1e06f34e081115d9225</id>
            <branch>change</branch>
            <modified>false</modified>
            <library>false</library>
            <label>mixer b40eead19c on change</label>
          </io.jenkins.plugins.devicebenchmark.store.CommitSummary>
        </commits>
        <series/>
      </summary>
      <candidatesDigest>5551e9f384479ea4f6f2bf592941e580c3c6ebc35358ddaa98c3be4dcc0badd3</candidatesDigest>
      <steps>1</steps>
    </io.jenkins.plugins.devicebenchmark.pages.BuildAction>
  </actions>
  <queueId>8</queueId>
  <timestamp>1798897227133</timestamp>
  <startTime>1798897227136</startTime>
  <result>FAILURE</result>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>properties([parameters([string(name: &apos;GERRIT_CHANGE_NUMBER&apos;), string(name: &apos;GERRIT_BRANCH&apos;)])])
def change = params.GERRIT_CHANGE_NUMBER
        node(&apos;lab&apos;) { git url: &apos;/srv/mixer&apos;, branch: change ? &apos;change&apos; : &apos;main&apos;; sh &apos;touch r.json&apos;
            publishBenchmarks results: &apos;r.json&apos;, onRegression: change ? &apos;UNSTABLE&apos; : &apos;FAILURE&apos; }
        if (currentBuild.number == 3) {
            node(&apos;lab&apos;) { withBenchmarkDevice(serial: &apos;local&apos;, profile: &apos;bench&apos;, noGl: true) { latencyBenchmark name: &apos;later&apos;, command: &apos;&apos;&apos;:; now=$(python3 -c &apos;import time; print(time.monotonic_ns())&apos;); sleep 0.1; for i in $(seq 30); do echo devbench-time a $((now + i)) $i; echo devbench-time b $((now + 10 * 1000000 + i * 10000)) $i; done&apos;&apos;&apos;, from: &apos;a&apos;, to: &apos;b&apos;, iterations: 30, warmup: 0, timeout: 900
 } }
            sleep 900
        }</script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>174082758</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>16311980</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>1198890356</long>
      </entry>
      <entry>
        <string>run</string>
        <long>916612927</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>69099921</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>463825343</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>20</iota>
    <head>1:20</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList">
    <org.jenkinsci.plugins.workflow.job.WorkflowRun_-SCMCheckout>
      <scm class="hudson.plugins.git.GitSCM" plugin="git@5.10.1">
        <configVersion>2</configVersion>
        <userRemoteConfigs>
          <hudson.plugins.git.UserRemoteConfig>
            <url>/srv/mixer</url>
          </hudson.plugins.git.UserRemoteConfig>
        </userRemoteConfigs>
        <branches class="singleton-list">
          <hudson.plugins.git.BranchSpec>
            <name>*/change</name>
          </hudson.plugins.git.BranchSpec>
        </branches>
        <doGenerateSubmoduleConfigurations>false</doGenerateSubmoduleConfigurations>
        <submoduleCfg class="empty-list"/>
        <extensions>
          <hudson.plugins.git.extensions.impl.LocalBranch>
            <localBranch>change</localBranch>
          </hudson.plugins.git.extensions.impl.LocalBranch>
        </extensions>
      </scm>
      <node>lab</node>
      <workspace>/srv/the agént lab/workspace/review</workspace>
      <changelogFile>/srv/Jenkins höme/jobs/review/builds/3/changelog5064745122816376041.xml</changelogFile>
      <pollingBaseline class="hudson.scm.SCMRevisionState$None" reference="../../../actions/org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState/revisionStates/entry/hudson.scm.SCMRevisionState_-None"/>
    </org.jenkinsci.plugins.workflow.job.WorkflowRun_-SCMCheckout>
  </checkouts>
</flow-build>