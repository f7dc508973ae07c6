package io.jenkins.plugins.devicebenchmark.config;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.Descriptor;
import hudson.model.Item;
import hudson.model.listeners.ItemListener;
import hudson.util.FormValidation;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdFile;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.scm.api.SCMNavigatorOwner;
import jenkins.scm.api.SCMSourceOwner;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/**
 * An administrator's leave for a job, or for all in a folder, to take thresholds from a file in the workspace. It
 * takes a name and no pattern, since whoever may configure a job may also rename it.
 */
public final class AllowedFile implements Describable<AllowedFile> {
    private static final String REFUSED = "Device Benchmark, thresholds kept in Git: ";

    private final String job;
    private final String path;

    @DataBoundConstructor
    public AllowedFile(String job, String path) {
        this.job = Refusal.guard(REFUSED, Spelling.ARGUMENTS, () -> fullName(job));
        this.path = Refusal.guard(REFUSED, Spelling.ARGUMENTS, () -> ThresholdFile.path(Util.fixNull(path)));
    }

    public String getJob() {
        return job;
    }

    public String getPath() {
        return path;
    }

    /** Jenkins, too, ignores the case of names. */
    boolean names(String fullName) {
        return job.equalsIgnoreCase(fullName);
    }

    private boolean isWithin(String fullName) {
        return (job + "/").regionMatches(true, 0, fullName + "/", 0, fullName.length() + 1);
    }

    /** A copy to keep, unless two of them name one job. */
    static List<AllowedFile> distinct(List<AllowedFile> files) {
        return Refusal.guard(REFUSED, Spelling.ARGUMENTS, () -> {
            Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            for (AllowedFile file : files) {
                if (!seen.add(file.job)) {
                    throw new InputException("'" + file.job + "' is named twice. A job has one file, so delete one.");
                }
            }
            return new ArrayList<>(files);
        });
    }

    private static String fullName(String typed) {
        String name = Util.fixNull(typed).strip().replaceAll("^/+|/+$", "");
        if (name.isEmpty() || name.matches("(?s).*[*?].*")) {
            throw new InputException("'" + Words.printable(name) + "' is not the full name of a job or folder. Give"
                    + " one such as graphics/driver, without wildcards: a folder stands for all that is in it.");
        }
        return name;
    }

    /** The form of one entry. */
    @Extension
    public static final class DescriptorImpl extends Descriptor<AllowedFile> {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Thresholds file";
        }

        @POST
        public FormValidation doCheckJob(@QueryParameter String value) {
            return check(() -> Jenkins.get().getItemByFullName(fullName(value)) == null
                    ? FormValidation.warning(
                            "There is no such job or folder. The entry will hold for whichever is created under this name.")
                    : FormValidation.ok());
        }

        @POST
        public FormValidation doCheckPath(@QueryParameter String value) {
            return check(() -> {
                ThresholdFile.path(Util.fixNull(value));
                return FormValidation.ok();
            });
        }

        private static FormValidation check(Supplier<FormValidation> check) {
            try {
                return Jenkins.get().hasPermission(Jenkins.ADMINISTER) ? check.get() : FormValidation.ok();
            } catch (InputException e) {
                return FormValidation.error(e.getMessage());
            }
        }
    }

    /** An entry follows its job, and no job comes by an entry through taking its name. */
    @Extension
    public static final class Following extends ItemListener {
        @Override
        public void onLocationChanged(Item item, String oldFullName, String newFullName) {
            change(files -> files.filter(file -> file.names(oldFullName) || !file.names(newFullName))
                    .map(file -> file.names(oldFullName) ? new AllowedFile(newFullName, file.path) : file));
        }

        /** The job of a branch or a repository comes and goes with a scan, and is the same one when it is back. */
        @Override
        public void onDeleted(Item item) {
            if (!(item.getParent() instanceof SCMSourceOwner || item.getParent() instanceof SCMNavigatorOwner)) {
                change(files -> files.filter(file -> !file.isWithin(item.getFullName())));
            }
        }

        private static void change(UnaryOperator<Stream<AllowedFile>> how) {
            BenchmarkDefaults defaults = BenchmarkDefaults.get();
            synchronized (defaults) {
                List<AllowedFile> before = defaults.getThresholdFiles();
                List<AllowedFile> after = how.apply(before.stream()).toList();
                if (!after.equals(before)) {
                    defaults.setThresholdFiles(after);
                }
            }
        }
    }
}
