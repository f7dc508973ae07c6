<?xml version='1.1' encoding='UTF-8'?>
<jenkins.plugins.git.GitBranchSCMRevision plugin="git@5.10.1">
  <head class="jenkins.plugins.git.GitBranchSCMHead">
    <name>slower</name>
  </head>
  <hash>bcf837fd24c962b54dc2d7f57d039b7480ae246d</hash>
</jenkins.plugins.git.GitBranchSCMRevision>