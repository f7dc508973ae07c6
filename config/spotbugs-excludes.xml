<?xml version="1.0" encoding="UTF-8"?>
<FindBugsFilter>
  <!-- Collaborators such as devices and writers are shared on purpose; values copy their collections in constructors. -->
  <Match>
    <Bug pattern="EI_EXPOSE_REP,EI_EXPOSE_REP2"/>
  </Match>
</FindBugsFilter>
