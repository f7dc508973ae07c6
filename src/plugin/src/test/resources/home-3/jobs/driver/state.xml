<?xml version='1.1' encoding='UTF-8'?>
<jenkins.branch.MultiBranchProject_-State plugin="branch-api@2.1280.v0d4e5b_b_460ef">
  <sourceActions>
    <entry>
      <string>1</string>
      <list>
        <jenkins.plugins.git.GitRemoteHeadRefAction plugin="git@5.10.1">
          <remote>/srv/driver</remote>
          <name>main</name>
        </jenkins.plugins.git.GitRemoteHeadRefAction>
      </list>
    </entry>
  </sourceActions>
</jenkins.branch.MultiBranchProject_-State>