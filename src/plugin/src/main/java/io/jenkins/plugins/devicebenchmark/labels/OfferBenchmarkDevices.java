package io.jenkins.plugins.devicebenchmark.labels;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Node;
import hudson.slaves.NodeProperty;
import hudson.slaves.NodePropertyDescriptor;
import hudson.util.FormValidation;
import io.jenkins.plugins.devicebenchmark.config.Refusal;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.options.OfferOptions;
import jenkins.model.Jenkins;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** Has an agent offer its healthy devices as labels. */
public final class OfferBenchmarkDevices extends NodeProperty<Node> {
    private String prefix;

    @DataBoundConstructor
    public OfferBenchmarkDevices() {
        // The prefix is optional.
    }

    public String getPrefix() {
        return prefix == null ? OfferOptions.PREFIX.standard() : prefix;
    }

    @DataBoundSetter
    public void setPrefix(@CheckForNull String prefix) {
        String given = Util.fixEmptyAndTrim(prefix);
        this.prefix = given == null
                ? null
                : Refusal.guard("The labels' ", Spelling.ARGUMENTS, () -> OfferOptions.PREFIX.parse(given));
    }

    /** An agent's {@code config.xml} can be posted, and then no form has checked it. */
    private Object readResolve() {
        setPrefix(prefix);
        return this;
    }

    /** Registers the property. */
    @Extension
    @Symbol("offerBenchmarkDevices")
    public static final class DescriptorImpl extends NodePropertyDescriptor {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Offer benchmark devices as labels";
        }

        /** It would start an adb server on every agent. */
        @Override
        public boolean isApplicableAsGlobal() {
            return false;
        }

        @POST
        public FormValidation doCheckPrefix(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.READ);
            try {
                new OfferBenchmarkDevices().setPrefix(value);
                return FormValidation.ok();
            } catch (InputException e) {
                return FormValidation.error(e.getMessage());
            }
        }
    }
}
