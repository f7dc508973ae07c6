<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1571.vb_423c255d6d9">
  <actions>
    <hudson.model.ParametersAction>
      <safeParameters class="sorted-set"/>
      <parameters>
        <hudson.model.StringParameterValue>
          <name>GERRIT_CHANGE_NUMBER</name>
          <value>8</value>
        </hudson.model.StringParameterValue>
        <hudson.model.StringParameterValue>
          <name>GERRIT_BRANCH</name>
          <value>main</value>
        </hudson.model.StringParameterValue>
        <hudson.model.StringParameterValue>
          <name>GERRIT_PATCHSET_REVISION</name>
          <value>1aed687f03e4b450094dbc6da2fef0ab959f8463</value>
        </hudson.model.StringParameterValue>
      </parameters>
      <parameterDefinitionNames>
        <string>GERRIT_CHANGE_NUMBER</string>
        <string>GERRIT_BRANCH</string>
        <string>GERRIT_PATCHSET_REVISION</string>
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
              <sha1>3c004a96bf740bd4f40032d0e1c1cbcf62493688</sha1>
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
            <hudsonBuildNumber>3</hudsonBuildNumber>
          </hudson.plugins.git.util.Build>
        </entry>
        <entry>
          <string>refs/remotes/origin/change</string>
          <hudson.plugins.git.util.Build>
            <marked plugin="git-client@6.6.0">
              <sha1>1aed687f03e4b450094dbc6da2fef0ab959f8463</sha1>
              <branches class="list">
                <hudson.plugins.git.Branch>
                  <sha1 reference="../../../sha1"/>
                  <name>refs/remotes/origin/change</name>
                </hudson.plugins.git.Branch>
              </branches>
            </marked>
            <revision reference="../marked"/>
            <hudsonBuildNumber>4</hudsonBuildNumber>
          </hudson.plugins.git.util.Build>
        </entry>
      </buildsByBranchName>
      <lastBuild reference="../buildsByBranchName/entry[2]/hudson.plugins.git.util.Build"/>
      <remoteUrls>
        <string>/srv/player</string>
      </remoteUrls>
    </hudson.plugins.git.util.BuildData>
    <org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState plugin="workflow-scm-step@466.va_d69e602552b_">
      <revisionStates>
        <entry>
          <string>git /srv/player</string>
          <hudson.scm.SCMRevisionState_-None/>
        </entry>
      </revisionStates>
    </org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState>
    <io.jenkins.plugins.devicebenchmark.pages.BuildAction plugin="device-benchmark@1.0-SNAPSHOT">
      <summary>
        <outcome>regressed</outcome>
        <passed>1</passed>
        <failed>1</failed>
        <inconclusive>0</inconclusive>
        <withoutThreshold>0</withoutThreshold>
        <muted>0</muted>
        <accepted>0</accepted>
        <unexercised>0</unexercised>
        <paired>0</paired>
        <withoutApproval>0</withoutApproval>
        <controlProblems>0</controlProblems>
        <headline>Regression: 1 failed, 1 passed.</headline>
        <judgedBy>this job</judgedBy>
        <conformance/>
        <suites/>
        <changes/>
        <commits>
          <io.jenkins.plugins.devicebenchmark.store.CommitSummary>
            <repository>/srv/player</repository>
            <id>1aed687f03e4b450094dbc6da2fef0ab959f8463</id>
            <branch>change</branch>
            <modified>false</modified>
            <library>false</library>
            <label>player 1aed687f03 on change</label>
          </io.jenkins.plugins.devicebenchmark.store.CommitSummary>
        </commits>
        <series/>
      </summary>
      <candidatesDigest>c33df98efb329110f6bb8a628388c56c1229135fa4ad389db6db208aa639b5c3</candidatesDigest>
      <steps>1</steps>
    </io.jenkins.plugins.devicebenchmark.pages.BuildAction>
  </actions>
  <queueId>17</queueId>
  <timestamp>1798883935056</timestamp>
  <startTime>1798883935066</startTime>
  <result>FAILURE</result>
  <duration>3108</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>properties([parameters([string(name: &apos;GERRIT_CHANGE_NUMBER&apos;), string(name: &apos;GERRIT_BRANCH&apos;), string(name: &apos;GERRIT_PATCHSET_REVISION&apos;)])])
node(&apos;lab&apos;) { git url: &apos;/srv/player&apos;, branch: params.GERRIT_CHANGE_NUMBER ? &apos;change&apos; : &apos;main&apos;
sh &apos;touch r.json&apos;
publishBenchmarks results: &apos;r.json&apos;, checksName: &apos;Decoder&apos; }</script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>141477320</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>50390095</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>432415497</long>
      </entry>
      <entry>
        <string>run</string>
        <long>404139944</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>56273340</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>95393024</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>11</iota>
    <head>1:11</head>
    <done>true</done>
    <resumeBlocked>false</resumeBlocked>
    <storageDir>workflow-completed</storageDir>
  </execution>
  <completed>true</completed>
  <checkouts class="hudson.util.PersistedList">
    <org.jenkinsci.plugins.workflow.job.WorkflowRun_-SCMCheckout>
      <scm class="hudson.plugins.git.GitSCM" plugin="git@5.10.1">
        <configVersion>2</configVersion>
        <userRemoteConfigs>
          <hudson.plugins.git.UserRemoteConfig>
            <url>/srv/player</url>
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
      <workspace>/srv/the agént lab/workspace/landing</workspace>
      <changelogFile>/srv/Jenkins höme/jobs/landing/builds/4/changelog10021505120075012466.xml</changelogFile>
      <pollingBaseline class="hudson.scm.SCMRevisionState$None" reference="../../../actions/org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState/revisionStates/entry/hudson.scm.SCMRevisionState_-None"/>
    </org.jenkinsci.plugins.workflow.job.WorkflowRun_-SCMCheckout>
  </checkouts>
</flow-build>