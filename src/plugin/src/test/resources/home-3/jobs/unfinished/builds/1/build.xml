<?xml version='1.1' encoding='UTF-8'?>
<build>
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
  </actions>
  <queueId>8</queueId>
  <timestamp>1798883910392</timestamp>
  <startTime>1798883910411</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <builtOn>bench</builtOn>
  <workspace>/srv/the agént bench/workspace/unfinished</workspace>
  <hudsonVersion>2.541.3</hudsonVersion>
  <scm class="hudson.scm.NullChangeLogParser"/>
</build>