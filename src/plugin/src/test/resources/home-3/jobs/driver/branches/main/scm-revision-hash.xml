<?xml version='1.1' encoding='UTF-8'?>
<jenkins.plugins.git.GitBranchSCMRevision plugin="git@5.10.1">
  <head class="jenkins.plugins.git.GitBranchSCMHead">
    <name>main</name>
  </head>
  <hash>3865e28a1894170f59b8b0ce1a6263eaa1ee9200</hash>
</jenkins.plugins.git.GitBranchSCMRevision>