package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.AbortException;
import hudson.FilePath;
import hudson.Util;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import jenkins.agents.ControllerToAgentFileCallable;

/** Writes a text file on an agent, and never outside the folder that it is called on. */
record WorkspaceFile(String path, String text) implements ControllerToAgentFileCallable<Boolean> {
    /** A path as it is kept, or null if none is given. */
    @CheckForNull
    static String checked(String argument, @CheckForNull String path) {
        String trimmed = Util.fixEmptyAndTrim(path);
        if (trimmed != null
                && (!Util.isRelativePath(trimmed)
                        || List.of(trimmed.split("[/\\\\]")).contains(".."))) {
            throw new IllegalArgumentException(
                    argument + " must be a relative path within the workspace, without '..', not '" + path + "'");
        }
        return trimmed;
    }

    void writeIn(FilePath workspace) throws IOException, InterruptedException {
        if (!workspace.act(this)) {
            throw new AbortException("'" + path + "' is a folder, or leads out of the workspace. Choose another path.");
        }
    }

    /** A link in the file's own place is replaced, not followed. */
    @Override
    public Boolean invoke(File workspace, VirtualChannel channel) throws IOException {
        Path root = workspace.toPath();
        if (!Files.isDirectory(root)) {
            Files.createDirectories(root);
        }
        root = root.toRealPath();
        Path file = root.resolve(path).normalize();
        Path existing = file.getParent();
        while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = existing.getParent();
        }
        if (existing == null
                || !Files.isDirectory(existing)
                || !existing.toRealPath().startsWith(root)
                || Files.isDirectory(file)) {
            return false;
        }
        TextFiles.write(file, text);
        return true;
    }
}
