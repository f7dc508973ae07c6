package io.jenkins.plugins.devicebenchmark.runner.lab.selection;

import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.adb.AdbServer;
import io.jenkins.plugins.devicebenchmark.runner.device.adb.Plug;
import io.jenkins.plugins.devicebenchmark.runner.device.local.LocalDevice;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Deadline;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Names;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Recognition;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Register;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.Identity;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the devices that would do, and knows why each of the others would not. */
public final class Inventory {
    private static final Duration RETRY = Duration.ofSeconds(1);

    private final LabHome home;
    private final Access access;
    private final Wanted wanted;
    /** A device is asked only once, since somebody may be measuring on it. */
    private final Map<String, Identity> identities = new HashMap<>();

    private final Map<String, String> dialled = new HashMap<>();
    private final Set<String> verified = new HashSet<>();
    private Attached attached = new Attached();
    private boolean seenOffline;
    private Deadline nextDial = Deadline.in(Duration.ZERO);

    /**
     * One look at the devices.
     *
     * @param unreachable those that might do, but cannot be used now
     * @param rejected why not, for each that was considered and is not usable
     */
    public record Look(List<String> usable, Set<String> unreachable, Map<String, String> rejected) {}

    public Inventory(LabHome home, Access access, Wanted wanted) {
        this.home = home;
        this.access = access;
        this.wanted = wanted;
    }

    /**
     * It offers each device under one name only.
     *
     * @param leased devices that others hold; their connections are theirs to mend
     * @throws LabFault if all that was asked for is a serial that several devices share
     */
    public Look look(Set<String> leased) throws LabFault, InterruptedException {
        Map<String, Register.Entry> register = new Register(home).all();
        Set<String> named = new LinkedHashSet<>(wanted.serials());
        if (named.isEmpty() && !wanted.labels().isEmpty()) {
            register.entrySet().stream()
                    .filter(device -> device.getValue().labels().containsAll(wanted.labels()))
                    .map(Map.Entry::getKey)
                    .sorted(Names.BY_PREFERENCE)
                    .forEach(named::add);
        }
        attached = attached(
                named,
                serial -> !leased.contains(serial)
                        && (!register.containsKey(serial)
                                || register.get(serial).quarantine().isEmpty()));
        Set<String> considered = new LinkedHashSet<>();
        named.forEach(serial -> considered.add(attached.resolve(serial)));
        if (wanted.serials().isEmpty()) {
            considered.addAll(attached.names());
            leased.stream().filter(serial -> !LocalDevice.SERIAL.equals(serial)).forEach(considered::add);
        }
        refuseShared(considered);
        Names names = verified(considered);
        Look look = new Look(new ArrayList<>(), new HashSet<>(), new LinkedHashMap<>());
        for (String serial : considered) {
            examine(serial, Register.of(serial, register, names), look);
        }
        keepOneName(look, names);
        attached.names().stream()
                .filter(serial -> !considered.contains(serial))
                .forEach(serial -> look.rejected().put(serial, "is attached, but was not asked for."));
        return look;
    }

    /** Waiting would not mend it. */
    private void refuseShared(Set<String> considered) throws LabFault {
        if (!considered.isEmpty() && considered.stream().map(attached::stateOf).allMatch(AdbServer.SHARED::equals)) {
            String serial = considered.iterator().next();
            throw new LabFault(serial + " " + attached.trouble(serial).orElseThrow());
        }
    }

    /** An address may lead to another device by now, which must not inherit a lease or a quarantine. */
    private Names verified(Set<String> considered) throws InterruptedException {
        Names names = Names.read(home);
        List<String> doubtful = attached.online().stream()
                .filter(considered::contains)
                .filter(name -> name.startsWith(Plug.PREFIX)
                        || Names.isAddress(name) && !names.othersOf(name).isEmpty())
                .filter(name -> !verified.contains(name))
                .toList();
        for (String name : doubtful) {
            verified.add(name);
            try {
                new Recognition(home, access).of(access.visit(home, name), attached.online(), other -> false);
            } catch (LabFault unreachable) {
                // What is on record stands until the device is leased.
                continue;
            }
        }
        return doubtful.isEmpty() ? names : Names.read(home);
    }

    private static void keepOneName(Look look, Names names) {
        Map<String, String> chosen = new HashMap<>();
        for (String name : List.copyOf(look.usable())) {
            String first = chosen.putIfAbsent(names.primary(name), name);
            if (first != null) {
                look.usable().remove(name);
                look.rejected().put(name, "is the same device as " + first + ".");
            }
        }
        look.unreachable().removeIf(name -> chosen.putIfAbsent(names.primary(name), name) != null);
    }

    /**
     * Finds a device's other names among those that have a lease, a quarantine or something to restore.
     *
     * @param leased as for {@link #look}
     */
    public void recognise(Device device, Set<String> leased) throws LabFault, InterruptedException {
        Map<String, Register.Entry> register = new Register(home).all();
        List<String> online = LocalDevice.SERIAL.equals(device.serial())
                ? List.of()
                : Attached.read(home, access.server(home), leased).online();
        new Recognition(home, access)
                .of(
                        device,
                        online,
                        name -> leased.contains(name)
                                || Files.exists(home.journal(name))
                                || register.containsKey(name)
                                        && register.get(name).quarantine().isPresent());
    }

    /** Whether a device that was asked for by name or label has been offline, as it is while it reboots. */
    public boolean expectsReturn() {
        return seenOffline;
    }

    private void examine(String serial, Register.Entry entry, Look look) throws InterruptedException {
        Optional<String> trouble = attached.trouble(serial);
        if (!entry.labels().containsAll(wanted.labels())) {
            look.rejected()
                    .put(
                            serial,
                            "has the labels " + entry.labels() + ". Add labels "
                                    + Spelling.advice(
                                            "with 'devbench devices label'.", "on the page Benchmark Devices."));
        } else if (entry.quarantine().isPresent()) {
            look.rejected().put(serial, entry.quarantine().get().trouble(serial));
        } else if (trouble.isPresent()) {
            identities.remove(serial);
            look.unreachable().add(serial);
            look.rejected()
                    .put(
                            serial,
                            DeviceStates.ABSENT.equals(attached.stateOf(serial)) && dialled.containsKey(serial)
                                    ? "cannot be connected to (" + dialled.get(serial)
                                            + "). Check the address, and that adbd listens there."
                                    : trouble.get());
        } else if (wanted.needsIdentity()) {
            identify(serial, look);
        } else {
            look.usable().add(serial);
        }
    }

    private void identify(String serial, Look look) throws InterruptedException {
        try {
            if (!identities.containsKey(serial)) {
                identities.put(serial, Identity.read(access.visit(home, serial)));
            }
        } catch (LabFault e) {
            look.unreachable().add(serial);
            look.rejected().put(serial, "cannot be identified: " + e.getMessage());
            return;
        }
        Identity identity = identities.get(serial);
        if (wanted.matches(identity)) {
            look.usable().add(serial);
        } else {
            look.rejected()
                    .put(
                            serial,
                            "is a '" + identity.model() + "' with ABI " + identity.abi()
                                    + (identity.api().isPresent()
                                            ? " and API level " + identity.api().getAsInt()
                                            : "") + ".");
        }
    }

    private Attached attached(Set<String> named, Predicate<String> mayDial) throws LabFault, InterruptedException {
        if (named.equals(Set.of(LocalDevice.SERIAL))) {
            return new Attached().withLocal();
        }
        AdbServer server = access.server(home);
        server.ensureRunning();
        if (nextDial.passed()) {
            Map<String, String> listed = server.devices();
            for (String serial : named.stream()
                    .filter(AdbServer::isNetworkSerial)
                    .filter(mayDial)
                    .toList()) {
                // Left to itself, the server takes ten seconds or more to dial again.
                if (DeviceStates.OFFLINE.equals(listed.get(serial))) {
                    seenOffline = true;
                    server.disconnect(serial);
                    listed.remove(serial);
                }
                if (!listed.containsKey(serial)) {
                    dialled.put(serial, server.connect(serial));
                }
            }
            nextDial = Deadline.in(RETRY);
        }
        Attached now = Attached.read(home, server, named);
        seenOffline |= named.stream().map(now::resolve).map(now::stateOf).anyMatch(DeviceStates.OFFLINE::equals);
        return named.contains(LocalDevice.SERIAL) ? now.withLocal() : now;
    }
}
