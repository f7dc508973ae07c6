package io.jenkins.plugins.devicebenchmark.runner.device.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.runner.device.DeviceContract;
import io.jenkins.plugins.devicebenchmark.runner.device.LabDevice;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LocalDeviceTest extends DeviceContract {
    @Override
    protected LabDevice device() {
        return new LocalDevice(folder.resolve("work dir"));
    }

    @Test
    void shouldRunInTheCallersDirectory() throws Exception {
        sh("pwd -P");

        assertThat(lines).containsExactly(Path.of("").toRealPath().toString());
    }

    @Test
    void shouldStopChildrenThatAFinishedProgramLeftBehind() throws Exception {
        assertThat(sh("sleep 600 & echo $!").succeeded()).isTrue();

        assertThat(lines).hasSize(1).noneMatch(DeviceContract::isRunning);
    }
}
