package io.jenkins.plugins.devicebenchmark.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Job;
import hudson.model.ManagementLink;
import hudson.security.Permission;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jenkins.management.Badge;
import jenkins.model.Jenkins;

/** The jobs that wait for a decision. Anyone may open it, and sees the jobs whose thresholds they may approve. */
@Extension
public final class ApprovalsLink extends ManagementLink {
    public List<PendingApproval> waiting() {
        List<PendingApproval> waiting = new ArrayList<>();
        for (Job<?, ?> job : Jenkins.get().allItems(Job.class)) {
            PendingApproval.ofSeries(job).ifPresent(waiting::add);
            PendingApproval.ofConformance(job).ifPresent(waiting::add);
        }
        waiting.sort(Comparator.comparing(one -> one.job().getFullName()));
        return waiting;
    }

    @CheckForNull
    @Override
    public Badge getBadge() {
        long count = waiting().stream().map(PendingApproval::job).distinct().count();
        return count == 0
                ? null
                : new Badge(Long.toString(count), Messages.approvalsBadge(count), Badge.Severity.WARNING);
    }

    @NonNull
    @Override
    public Permission getRequiredPermission() {
        return Jenkins.READ;
    }

    @NonNull
    @Override
    public Category getCategory() {
        return Category.STATUS;
    }

    @Override
    public String getIconFileName() {
        return BuildAction.ICON;
    }

    @Override
    public String getDisplayName() {
        return Messages.approvals();
    }

    @Override
    public String getDescription() {
        return Messages.approvalsDescription();
    }

    @Override
    public String getUrlName() {
        return "benchmark-approvals";
    }
}
