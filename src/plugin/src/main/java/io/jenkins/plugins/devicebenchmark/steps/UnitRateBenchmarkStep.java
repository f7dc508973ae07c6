package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import io.jenkins.plugins.devicebenchmark.config.Menus;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import java.util.Set;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.verb.POST;

/** {@code unitRateBenchmark}. */
public final class UnitRateBenchmarkStep extends WorkloadStep {
    private static final long serialVersionUID = 1L;

    private String scene;
    private String app;
    private String drive;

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

    @Override
    Set<Kind> kinds() {
        return Set.of(Kind.UNIT_RATE);
    }

    @Override
    Arguments arguments() {
        return workloadArguments("unit-rate")
                .add("--scene", scene)
                .add("--app", app)
                .add("--drive", drive);
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends PairedDescriptor {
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
