package io.jenkins.plugins.devicebenchmark.agent;

import java.io.IOException;

/** The agent is not connected just now. It may come back. */
public final class AgentAway extends IOException {
    private static final long serialVersionUID = 1L;

    AgentAway(String node, Throwable cause) {
        super("The agent '" + node + "' is not connected", cause);
    }
}
