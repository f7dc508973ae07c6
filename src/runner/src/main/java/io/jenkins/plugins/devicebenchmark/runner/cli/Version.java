package io.jenkins.plugins.devicebenchmark.runner.cli;

import java.util.Objects;
import picocli.CommandLine;

/** The release, as the jar's manifest has it. */
final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {
            "devbench " + Objects.toString(Version.class.getPackage().getImplementationVersion(), "(unpackaged)")
        };
    }
}
