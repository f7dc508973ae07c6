package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import java.util.Set;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** {@code compilerBenchmark}. */
public final class CompilerBenchmarkStep extends PairedStep {
    private static final long serialVersionUID = 1L;

    private String cases;
    private String shaders;
    private Integer iterations;
    private Double caseTimeout;
    private String controlGlLibrary;

    @DataBoundConstructor
    public CompilerBenchmarkStep() {
        // Every argument is optional.
    }

    public String getCases() {
        return cases;
    }

    @DataBoundSetter
    public void setCases(String cases) {
        this.cases = Util.fixEmptyAndTrim(cases);
    }

    public String getShaders() {
        return shaders;
    }

    @DataBoundSetter
    public void setShaders(String shaders) {
        this.shaders = Util.fixEmptyAndTrim(shaders);
    }

    public Integer getIterations() {
        return iterations;
    }

    @DataBoundSetter
    public void setIterations(Integer iterations) {
        this.iterations = iterations;
    }

    public Double getCaseTimeout() {
        return caseTimeout;
    }

    @DataBoundSetter
    public void setCaseTimeout(Double caseTimeout) {
        this.caseTimeout = caseTimeout;
    }

    public String getControlGlLibrary() {
        return controlGlLibrary;
    }

    @DataBoundSetter
    public void setControlGlLibrary(String controlGlLibrary) {
        this.controlGlLibrary = Util.fixEmptyAndTrim(controlGlLibrary);
    }

    @Override
    Set<Kind> kinds() {
        return Set.of(Kind.COMPILER);
    }

    @Override
    Arguments arguments() {
        return pairedArguments("compiler")
                .add("--control-gl-library", controlGlLibrary)
                .add("--cases", cases)
                .add("--shaders", shaders)
                .add("--iterations", iterations)
                .add("--case-timeout", caseTimeout);
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends PairedDescriptor {
        @Override
        public String getFunctionName() {
            return "compilerBenchmark";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Time the shader compiler";
        }
    }
}
