package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.Extension;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import io.jenkins.plugins.devicebenchmark.agent.Lease;
import io.jenkins.plugins.devicebenchmark.agent.LeasedDevices;
import io.jenkins.plugins.devicebenchmark.agent.OpenLeases;
import io.jenkins.plugins.devicebenchmark.agent.RunnerCall;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** {@code withBenchmarkDevice}. */
public final class WithBenchmarkDeviceStep extends Step implements Serializable {
    private static final long serialVersionUID = 1L;

    private String serial;
    private String model;
    private ArrayList<String> labels = new ArrayList<>();
    private ArrayList<String> install = new ArrayList<>();
    private ArrayList<String> push = new ArrayList<>();
    private String abi;
    private Integer api;
    private Integer count;
    private Integer waitTimeout;
    private String profile;
    private Integer minBattery;
    private Integer minFreeMb;
    private Integer coolDown;
    private Double maxTemperature;
    private boolean ignoreThermal;
    private boolean ignoreLoad;
    private boolean lockClocks;
    private String glLibrary;
    private String glBinary;
    private String expectRenderer;
    private boolean noGl;
    private ArrayList<String> env = new ArrayList<>();
    private String adb;
    private Integer adbPort;
    private Integer deviceTimeout;
    private Integer recoveryTimeout;

    @DataBoundConstructor
    public WithBenchmarkDeviceStep() {
        // Every argument is optional.
    }

    public String getSerial() {
        return serial;
    }

    @DataBoundSetter
    public void setSerial(String serial) {
        this.serial = Util.fixEmptyAndTrim(serial);
    }

    public String getModel() {
        return model;
    }

    @DataBoundSetter
    public void setModel(String model) {
        this.model = Util.fixEmptyAndTrim(model);
    }

    public List<String> getLabels() {
        return List.copyOf(labels);
    }

    @DataBoundSetter
    public void setLabels(List<String> labels) {
        this.labels = new ArrayList<>(labels);
    }

    public List<String> getInstall() {
        return List.copyOf(install);
    }

    @DataBoundSetter
    public void setInstall(List<String> install) {
        this.install = new ArrayList<>(install);
    }

    public List<String> getPush() {
        return List.copyOf(push);
    }

    @DataBoundSetter
    public void setPush(List<String> push) {
        this.push = new ArrayList<>(push);
    }

    public String getAbi() {
        return abi;
    }

    @DataBoundSetter
    public void setAbi(String abi) {
        this.abi = Util.fixEmptyAndTrim(abi);
    }

    public Integer getApi() {
        return api;
    }

    @DataBoundSetter
    public void setApi(Integer api) {
        this.api = api;
    }

    public Integer getCount() {
        return count;
    }

    @DataBoundSetter
    public void setCount(Integer count) {
        this.count = count;
    }

    public Integer getWaitTimeout() {
        return waitTimeout;
    }

    @DataBoundSetter
    public void setWaitTimeout(Integer waitTimeout) {
        this.waitTimeout = waitTimeout;
    }

    public String getProfile() {
        return profile;
    }

    @DataBoundSetter
    public void setProfile(String profile) {
        this.profile = Util.fixEmptyAndTrim(profile);
    }

    public Integer getMinBattery() {
        return minBattery;
    }

    @DataBoundSetter
    public void setMinBattery(Integer minBattery) {
        this.minBattery = minBattery;
    }

    public Integer getMinFreeMb() {
        return minFreeMb;
    }

    @DataBoundSetter
    public void setMinFreeMb(Integer minFreeMb) {
        this.minFreeMb = minFreeMb;
    }

    public Integer getCoolDown() {
        return coolDown;
    }

    @DataBoundSetter
    public void setCoolDown(Integer coolDown) {
        this.coolDown = coolDown;
    }

    public Double getMaxTemperature() {
        return maxTemperature;
    }

    @DataBoundSetter
    public void setMaxTemperature(Double maxTemperature) {
        this.maxTemperature = maxTemperature;
    }

    public boolean isIgnoreThermal() {
        return ignoreThermal;
    }

    @DataBoundSetter
    public void setIgnoreThermal(boolean ignoreThermal) {
        this.ignoreThermal = ignoreThermal;
    }

    public boolean isIgnoreLoad() {
        return ignoreLoad;
    }

    @DataBoundSetter
    public void setIgnoreLoad(boolean ignoreLoad) {
        this.ignoreLoad = ignoreLoad;
    }

    public boolean isLockClocks() {
        return lockClocks;
    }

    @DataBoundSetter
    public void setLockClocks(boolean lockClocks) {
        this.lockClocks = lockClocks;
    }

    public String getGlLibrary() {
        return glLibrary;
    }

    @DataBoundSetter
    public void setGlLibrary(String glLibrary) {
        this.glLibrary = Util.fixEmptyAndTrim(glLibrary);
    }

    public String getGlBinary() {
        return glBinary;
    }

    @DataBoundSetter
    public void setGlBinary(String glBinary) {
        this.glBinary = Util.fixEmptyAndTrim(glBinary);
    }

    public String getExpectRenderer() {
        return expectRenderer;
    }

    @DataBoundSetter
    public void setExpectRenderer(String expectRenderer) {
        this.expectRenderer = Util.fixEmptyAndTrim(expectRenderer);
    }

    public boolean isNoGl() {
        return noGl;
    }

    @DataBoundSetter
    public void setNoGl(boolean noGl) {
        this.noGl = noGl;
    }

    public List<String> getEnv() {
        return List.copyOf(env);
    }

    @DataBoundSetter
    public void setEnv(List<String> env) {
        this.env = new ArrayList<>(env);
    }

    public String getAdb() {
        return adb;
    }

    @DataBoundSetter
    public void setAdb(String adb) {
        this.adb = Util.fixEmptyAndTrim(adb);
    }

    public Integer getAdbPort() {
        return adbPort;
    }

    @DataBoundSetter
    public void setAdbPort(Integer adbPort) {
        this.adbPort = adbPort;
    }

    public Integer getDeviceTimeout() {
        return deviceTimeout;
    }

    @DataBoundSetter
    public void setDeviceTimeout(Integer deviceTimeout) {
        this.deviceTimeout = deviceTimeout;
    }

    public Integer getRecoveryTimeout() {
        return recoveryTimeout;
    }

    @DataBoundSetter
    public void setRecoveryTimeout(Integer recoveryTimeout) {
        this.recoveryTimeout = recoveryTimeout;
    }

    @Override
    public StepExecution start(StepContext context) throws IOException, InterruptedException {
        if (context.get(FilePath.class) == null) {
            throw new AbortException(
                    "withBenchmarkDevice needs an agent. Call it inside 'node'. As an option of a"
                            + " Declarative stage it runs before the stage's own agent, so give the agent to the whole Pipeline.");
        }
        return new WithBenchmarkDeviceExecution(this, context);
    }

    /** Notes the lease on the controller, then asks the agent for the devices. */
    public void startAcquiring(RunnerCall call, Lease lease, Run<?, ?> run, String workspace, EnvVars environment)
            throws IOException, InterruptedException {
        OpenLeases.get().open(lease);
        BenchmarkDefaults defaults = BenchmarkDefaults.get();
        Arguments arguments = new Arguments("devices", "acquire")
                .flag("--quiet", true)
                .add("--owner", lease.owner())
                .add("--holder", run.getFullDisplayName())
                .add("--lease", call.folder().child(LeasedDevices.FILE).getRemote())
                .add("--device", serial)
                .add("--model", model)
                .addEach("--label", labels)
                .addEach("--install", install)
                .addEach("--push", push)
                .add("--abi", abi)
                .add("--api", api)
                .add("--count", count)
                .add("--wait", waitTimeout == null ? defaults.getWaitTimeout() : waitTimeout)
                .add("--profile", profile)
                .add("--min-battery", minBattery == null ? defaults.getMinBattery() : minBattery)
                .add("--min-free-mb", minFreeMb == null ? defaults.getMinFreeMb() : minFreeMb)
                .add("--cool-down", coolDown == null ? defaults.getCoolDown() : coolDown)
                .add(
                        "--max-temperature",
                        maxTemperature == null && !ignoreThermal ? defaults.getMaxTemperature() : maxTemperature)
                .flag("--ignore-thermal", ignoreThermal)
                .flag("--ignore-load", ignoreLoad)
                .flag("--lock-clocks", lockClocks)
                .add("--gl-library", glLibrary)
                .add("--gl-binary", glBinary)
                .add("--expect-renderer", expectRenderer)
                .flag("--no-gl", noGl)
                .addEach("--env", env)
                .add("--adb", adb)
                .add("--adb-port", adbPort)
                .add("--device-timeout", deviceTimeout == null ? defaults.getDeviceTimeout() : deviceTimeout)
                .add("--recovery-timeout", recoveryTimeout == null ? defaults.getRecoveryTimeout() : recoveryTimeout);
        call.start(arguments.toList(), workspace, environment);
    }

    /** The variables of the body. */
    public Map<String, String> variables(LeasedDevices devices) {
        Map<String, String> variables = devices.variables();
        if (adbPort != null) {
            variables.put("ANDROID_ADB_SERVER_PORT", adbPort.toString());
        }
        return variables;
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends FormDescriptor {
        @Override
        public String getFunctionName() {
            return "withBenchmarkDevice";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Take a device to benchmark";
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            // Without FilePath, since Declarative takes no step that requires one as an option. start() checks for it.
            return Set.of(Run.class, EnvVars.class, TaskListener.class);
        }

        @Override
        public Set<? extends Class<?>> getProvidedContext() {
            return Set.of(LeasedDevices.class);
        }
    }
}
