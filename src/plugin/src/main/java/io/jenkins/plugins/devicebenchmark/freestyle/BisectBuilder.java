package io.jenkins.plugins.devicebenchmark.freestyle;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.EnvVars;
import hudson.Extension;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.AbstractProject;
import hudson.model.BuildListener;
import hudson.tasks.BuildStepDescriptor;
import hudson.tasks.Builder;
import io.jenkins.plugins.devicebenchmark.agent.AgentWait;
import io.jenkins.plugins.devicebenchmark.agent.BuildSecrets;
import io.jenkins.plugins.devicebenchmark.agent.LaunchPlace;
import io.jenkins.plugins.devicebenchmark.agent.LeasedDevices;
import io.jenkins.plugins.devicebenchmark.agent.RunnerCall;
import io.jenkins.plugins.devicebenchmark.config.Fields;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.steps.BisectStep;
import io.jenkins.plugins.devicebenchmark.steps.FormDescriptor;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.StaplerRequest2;

/** {@code bisectBenchmark} as a build step of a freestyle job. */
public final class BisectBuilder extends Builder {
    private final BisectStep settings;

    @DataBoundConstructor
    public BisectBuilder(BisectStep settings) {
        this.settings = Objects.requireNonNull(settings, "Say what to bisect");
    }

    public BisectStep getSettings() {
        return settings;
    }

    @Override
    public boolean prebuild(AbstractBuild<?, ?> build, BuildListener listener) {
        return Variables.usable(settings, listener);
    }

    @Override
    public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
            throws IOException, InterruptedException {
        DeviceWork.perform(build, launcher, (devices, call) -> bisect(build, launcher, listener, devices, call));
        return true;
    }

    private void bisect(
            AbstractBuild<?, ?> build,
            Launcher launcher,
            BuildListener listener,
            LeasedDevices devices,
            RunnerCall call)
            throws IOException, InterruptedException {
        Consumer<String> log = listener.getLogger()::println;
        AgentWait agent = new AgentWait(call.node(), log);
        EnvVars variables = Variables.of(build, listener);
        BisectStep step = Variables.expand(settings, build, variables);
        FilePath workspace = Objects.requireNonNull(build.getWorkspace());
        try {
            agent.attempt(() -> {
                LaunchPlace.requireAgentFor(devices, launcher, workspace);
                step.startBisecting(call, devices, workspace.getRemote(), variables, BuildSecrets.of(build, variables));
                return null;
            });
            int status = agent.await(() -> call.poll(log));
            agent.outlast(() -> step.collect(call, status, build));
        } catch (InterruptedException aborted) {
            call.stop();
            call.poll(log);
            BisectStep.salvage(call, build, log);
            throw aborted;
        }
    }

    /** Registers the builder. */
    @Extension
    @Symbol("deviceBisection")
    public static final class DescriptorImpl extends BuildStepDescriptor<Builder> {
        @NonNull
        @Override
        public String getDisplayName() {
            return BisectStep.TITLE;
        }

        @Override
        @SuppressWarnings("rawtypes") // As Jenkins declares it.
        public boolean isApplicable(Class<? extends AbstractProject> type) {
            return true;
        }

        @Override
        public Builder newInstance(StaplerRequest2 request, @NonNull JSONObject form) {
            FormDescriptor descriptor = FormDescriptor.of(BisectStep.class);
            Fields fields = new Fields(form.getJSONObject("settings")::opt);
            descriptor.requireUsable(fields);
            return new BisectBuilder((BisectStep) descriptor.create(fields, Spelling.TITLES));
        }
    }
}
