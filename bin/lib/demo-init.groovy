// Sets up the Jenkins of bin/demo: an administrator with a random password, and the example job.
import hudson.model.BooleanParameterDefinition
import hudson.model.ParametersDefinitionProperty
import hudson.model.StringParameterDefinition
import hudson.security.FullControlOnceLoggedInAuthorizationStrategy
import hudson.security.HudsonPrivateSecurityRealm
import jenkins.model.Jenkins
import jenkins.model.JenkinsLocationConfiguration
import jenkins.security.ApiTokenProperty
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition
import org.jenkinsci.plugins.workflow.job.WorkflowJob

Jenkins jenkins = Jenkins.get()
String password = UUID.randomUUID().toString().replace('-', '').take(20)
HudsonPrivateSecurityRealm realm = new HudsonPrivateSecurityRealm(false, false, null)
jenkins.securityRealm = realm
jenkins.authorizationStrategy = new FullControlOnceLoggedInAuthorizationStrategy()
String token = realm.createAccount('admin', password).getProperty(ApiTokenProperty).generateNewToken('demo').plainValue
JenkinsLocationConfiguration.get().url = System.getenv('DEMO_ADDRESS')
jenkins.save()

WorkflowJob job = jenkins.createProject(WorkflowJob, 'example')
job.description = 'A demonstration with shortened runs.'
job.definition = new CpsFlowDefinition(new File(jenkins.rootDir, 'Jenkinsfile').getText('UTF-8'), true)
// The Jenkinsfile declares these too, but only once it has run.
job.addProperty(new ParametersDefinitionProperty(
        new StringParameterDefinition('WORK', '100'),
        new StringParameterDefinition('RUNS', '1'),
        new BooleanParameterDefinition('SHORT')))

new File(jenkins.rootDir, 'demo-password').text = password
new File(jenkins.rootDir, 'demo-token').text = token
