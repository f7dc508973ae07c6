package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import io.jenkins.plugins.devicebenchmark.config.Menus;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.verb.POST;

/** {@code unitRateBenchmark}. */
public final class UnitRateBenchmarkStep extends BenchmarkStep {
    private static final long serialVersionUID = 1L;

    private String scene;
    private String command;
    private String app;
    private String drive;
    private String name;
    private Double duration;
    private Double warmup;
    private Integer work;

    @DataBoundConstructor
    public UnitRateBenchmarkStep() {
        // Every argument is optional.
    }

    public String getScene() {
        return scene;
    }

    @DataBoundSetter
    public void setScene(String scene) {
        this.scene = Util.fixEmptyAndTrim(scene);
    }

    public String getCommand() {
        return command;
    }

    @DataBoundSetter
    public void setCommand(String command) {
        this.command = Util.fixEmptyAndTrim(command);
    }

    public String getApp() {
        return app;
    }

    @DataBoundSetter
    public void setApp(String app) {
        this.app = Util.fixEmptyAndTrim(app);
    }

    public String getDrive() {
        return drive;
    }

    @DataBoundSetter
    public void setDrive(String drive) {
        this.drive = Util.fixEmptyAndTrim(drive);
    }

    public String getName() {
        return name;
    }

    @DataBoundSetter
    public void setName(String name) {
        this.name = Util.fixEmptyAndTrim(name);
    }

    public Double getDuration() {
        return duration;
    }

    @DataBoundSetter
    public void setDuration(Double duration) {
        this.duration = duration;
    }

    public Double getWarmup() {
        return warmup;
    }

    @DataBoundSetter
    public void setWarmup(Double warmup) {
        this.warmup = warmup;
    }

    public Integer getWork() {
        return work;
    }

    @DataBoundSetter
    public void setWork(Integer work) {
        this.work = work;
    }

    @Override
    Arguments arguments() {
        return new Arguments("run", "unit-rate")
                .add("--scene", scene)
                .add("--command", command)
                .add("--app", app)
                .add("--drive", drive)
                .add("--name", name)
                .add("--duration", duration)
                .add("--warmup", warmup)
                .add("--work", work);
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends BenchmarkDescriptor {
        @Override
        public String getFunctionName() {
            return "unitRateBenchmark";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Measure a Unit Rate";
        }

        @POST
        public ListBoxModel doFillSceneItems() {
            return Menus.of("mandelbrot", "fill-rate", "geometry", "texturing", "draw-calls");
        }
    }
}
