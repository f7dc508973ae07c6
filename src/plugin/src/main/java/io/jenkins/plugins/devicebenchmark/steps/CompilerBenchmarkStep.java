package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** {@code compilerBenchmark}. */
public final class CompilerBenchmarkStep extends BenchmarkStep {
    private static final long serialVersionUID = 1L;

    private String cases;
    private String shaders;
    private Integer iterations;
    private Double caseTimeout;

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

    @Override
    Arguments arguments() {
        return new Arguments("run", "compiler")
                .add("--cases", cases)
                .add("--shaders", shaders)
                .add("--iterations", iterations)
                .add("--case-timeout", caseTimeout);
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends BenchmarkDescriptor {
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
