package io.jenkins.plugins.devicebenchmark.pages;

import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.security.Permission;
import hudson.security.PermissionGroup;
import hudson.security.PermissionScope;
import jenkins.model.Jenkins;

/** The plugin's permissions. Grants are stored under this class's name, so it must never be renamed or moved. */
public final class BenchmarkPermissions {
    public static final PermissionGroup GROUP =
            new PermissionGroup(BenchmarkPermissions.class, Messages._permissionGroup());

    /** Allows approving, editing, revoking and reverting thresholds. */
    public static final Permission APPROVE =
            new Permission(GROUP, "Approve", Messages._approvePermission(), Jenkins.ADMINISTER, PermissionScope.ITEM);

    private BenchmarkPermissions() {}

    /** Loads this class before the authorization strategy is read, which drops grants that it does not know. */
    @Initializer(after = InitMilestone.PLUGINS_STARTED, before = InitMilestone.EXTENSIONS_AUGMENTED)
    public static void register() {
        APPROVE.setEnabled(true);
    }
}
