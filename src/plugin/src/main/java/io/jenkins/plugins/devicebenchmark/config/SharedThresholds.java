package io.jenkins.plugins.devicebenchmark.config;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Job;
import io.jenkins.plugins.devicebenchmark.core.model.Glob;
import java.util.Arrays;
import jenkins.model.OptionalJobProperty;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;

/** Lets other jobs name this one as their {@code referenceJob} although not everyone may read it. */
public final class SharedThresholds extends OptionalJobProperty<Job<?, ?>> {
    private final String jobs;

    /** @param jobs patterns of full names, with commas between them */
    @DataBoundConstructor
    public SharedThresholds(String jobs) {
        this.jobs = Util.fixNull(jobs).strip();
    }

    public String getJobs() {
        return jobs;
    }

    public boolean includes(Job<?, ?> job) {
        return Arrays.stream(jobs.split(",")).anyMatch(pattern -> new Glob(pattern.strip()).matches(job.getFullName()));
    }

    /** Registers the property. */
    @Extension
    @Symbol("shareBenchmarkThresholds")
    public static final class DescriptorImpl extends OptionalJobPropertyDescriptor {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Share benchmark thresholds with other jobs";
        }
    }
}
