<?xml version='1.1' encoding='UTF-8'?>
<flow-definition plugin="workflow-job@1571.vb_423c255d6d9">
  <keepDependencies>false</keepDependencies>
  <properties/>
  <definition class="org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition" plugin="workflow-cps@4275.vb_0565eb_a_3d36">
    <script>node(&apos;lab&apos;) { writeFile file: &apos;a.json&apos;, text: &apos;{&quot;formatVersion&quot;: 1, &quot;series&quot;: [&apos; + &apos;a&apos;.tokenize().collect { &apos;{&quot;name&quot;: &quot;&apos; + it + &apos;&quot;, &quot;unit&quot;: &quot;ms&quot;, &quot;better&quot;: &quot;lower&quot;, &quot;runs&quot;: [{&quot;samples&quot;: [10.0, 10.01, 10.02, 10.03, 10.04, 10.05, 10.06, 10.07, 10.08, 10.09, 10.1, 10.11, 10.12, 10.13, 10.14, 10.15, 10.16, 10.17, 10.18, 10.19]}]}&apos; }.join(&apos;,&apos;) + &apos;]}&apos;
publishBenchmarks results: &apos;a.json&apos; }
</script>
    <sandbox>true</sandbox>
  </definition>
  <triggers/>
  <disabled>false</disabled>
</flow-definition>