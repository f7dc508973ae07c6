package io.jenkins.plugins.devicebenchmark.runner.doctor;

import io.jenkins.plugins.devicebenchmark.runner.device.LabDevice;
import io.jenkins.plugins.devicebenchmark.runner.device.adb.Plug;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Names;
import java.util.ArrayList;
import java.util.List;

/** Whether a device shares its serial, or is attached twice. It names neither, since the report is public. */
record NamesCheck(LabHome home) implements Check<LabDevice> {
    private static final String NAME = "Serial and connections";

    @Override
    public List<Observation> make(LabDevice device) {
        List<Observation> found = new ArrayList<>();
        if (device.serial().startsWith(Plug.PREFIX)) {
            found.add(Observation.warning(
                    NAME,
                    "It shares its serial with another board, so it is known by its USB port.",
                    "Leave it in that port, or give each board a serial of its own."));
        }
        if (!Names.read(home).othersOf(device.serial()).isEmpty()) {
            found.add(
                    Observation.warning(
                            NAME,
                            "It has been attached under several names, which share one lease.",
                            "Prefer USB, and drop the other with 'adb disconnect': Wi-Fi wakes the processors, and a reboot may end it."));
        }
        return found.isEmpty() && "adb".equals(device.kind())
                ? List.of(Observation.ok(NAME, "It has one name."))
                : found;
    }
}
