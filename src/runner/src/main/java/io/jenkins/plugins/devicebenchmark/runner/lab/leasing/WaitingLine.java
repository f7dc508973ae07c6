package io.jenkins.plugins.devicebenchmark.runner.lab.leasing;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.runner.device.AutoBlocker;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Deadline;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Register;
import io.jenkins.plugins.devicebenchmark.runner.lab.selection.Inventory;
import io.jenkins.plugins.devicebenchmark.runner.lab.selection.Wanted;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One runner's wait for devices, by priority and then by arrival. It keeps its place until its {@link Presence} ends. */
public final class WaitingLine {
    private static final Duration POLL = Duration.ofMillis(250);

    private final LabHome home;
    private final LeaseBook book;
    private final Inventory inventory;
    private final Access access;
    private final Wanted wanted;
    private final Ticket ticket;
    private final Progress progress;
    private final Deadline deadline;
    private final Deadline yielding;
    private final Map<String, String> unfit = new LinkedHashMap<>();
    private String lastSaid = "";

    /**
     * The outcome of one try.
     *
     * @param worthWaiting whether enough matching devices exist, so that only others stand in the way
     */
    private record Turn(List<String> taken, boolean worthWaiting, String obstacle) {}

    public WaitingLine(LabHome home, Access access, Wanted wanted, Ticket ticket, Progress progress) {
        this.home = home;
        this.book = new LeaseBook(home);
        this.inventory = new Inventory(home, access, wanted);
        this.access = access;
        this.wanted = wanted;
        this.ticket = ticket;
        this.progress = progress;
        this.deadline = Deadline.in(wanted.waitLimit());
        // Those who go ahead must not be what makes it give up.
        this.yielding = Deadline.in(wanted.waitLimit().dividedBy(2));
    }

    public void join() throws LabFault, InterruptedException {
        String owner = ticket.claimant().owner();
        book.change(state -> {
            if (Stream.concat(
                            state.leases().stream().map(Lease::claimant),
                            state.queue().stream().map(Ticket::claimant))
                    .anyMatch(claimant -> claimant.owner().equals(owner))) {
                throw new InputException(
                        "The owner '" + owner + "' has or awaits a device already. Use another owner, or first"
                                + " run: devbench devices release --owner " + Shell.quote(owner));
            }
            state.put(ticket);
        });
    }

    /** Waits for the devices and leases them. */
    public List<String> take() throws LabFault, InterruptedException {
        // A device that is missing may be rebooting, but is not worth the whole wait.
        Deadline missing = Deadline.in(access.answerLimit());
        Deadline rebooting = Deadline.in(access.recoveryLimit());
        while (true) {
            Inventory.Look look = inventory.look(leased());
            Turn turn = book.transact(state -> tryToTake(state, look));
            if (!turn.taken().isEmpty()) {
                return turn.taken();
            }
            if (turn.worthWaiting()) {
                missing = Deadline.in(access.answerLimit());
                rebooting = Deadline.in(access.recoveryLimit());
            } else if (deadline.passed()
                    || !unfit.isEmpty()
                    || missing.passed() && (rebooting.passed() || !inventory.expectsReturn())) {
                throw new LabFault(noMatch(look));
            }
            if (deadline.passed()) {
                throw new LabFault("Gave up after waiting " + wanted.waitLimit().toSeconds() + " s for "
                        + wanted.describe() + ": " + turn.obstacle() + " Wait longer with " + LabOptions.WAIT_TIMEOUT
                        + "; " + Spelling.advice("'devbench devices'", "the page Benchmark Devices")
                        + " shows the leases.");
            }
            sayOnce("Waiting for " + wanted.describe() + ": " + turn.obstacle());
            deadline.pause(POLL);
        }
    }

    private Set<String> leased() throws LabFault, InterruptedException {
        return book.transact(state -> state.leases().stream().map(Lease::serial).collect(Collectors.toSet()));
    }

    /**
     * Comes before anything is done to a device that was taken, since only the device can tell whether it has another
     * name. Each runner notes that before it looks at the leases, so of two that took one device, exactly one keeps it.
     *
     * @return why it is not to be had after all, in which case its lease has ended
     */
    public Optional<String> confirm(Device device) throws LabFault, InterruptedException {
        String serial = device.serial();
        inventory.recognise(device, leased());
        return book.transact(state -> {
            Map<String, Register.Entry> register = new Register(home).all();
            Optional<String> obstacle = state.names().othersOf(serial).stream()
                    .filter(other -> state.lease(other).isPresent()
                            || register.containsKey(other)
                                    && register.get(other).quarantine().isPresent())
                    .findFirst()
                    .map(other -> serial + " is the same device as " + other + ".");
            if (obstacle.isPresent()) {
                state.removeLeases(lease -> lease.serial().equals(serial) && isOwn(lease));
            }
            return obstacle;
        });
    }

    /** Gives the devices back because one of them is unfit. The next {@link #take()} looks for others. */
    public void reject(String serial, LabFault fault) throws LabFault, InterruptedException {
        unfit.put(serial, fault.getMessage());
        giveBack();
    }

    public void giveBack() throws LabFault, InterruptedException {
        book.change(state -> state.removeLeases(this::isOwn));
    }

    private boolean isOwn(Lease lease) {
        return lease.phase() == Lease.Phase.ATTACHED && lease.processes().contains(ticket.process());
    }

    private Turn tryToTake(LabState state, Inventory.Look look) throws LabFault {
        Ticket place = state.ticket(ticket.process())
                .map(stored -> yielding.passed() ? stored.withPatience(0) : stored)
                .orElseThrow(() -> cancelled(ticket.claimant()));
        List<String> own = look.usable().stream()
                .filter(serial -> state.leaseOn(serial)
                        .filter(lease -> ticket.claimant().isWithin(lease.claimant()))
                        .isPresent())
                .toList();
        if (!own.isEmpty() && look.usable().size() + look.unreachable().size() - own.size() < wanted.count()) {
            throw new InputException("An enclosing block holds " + String.join(", ", own)
                    + ", so this one would wait for itself. Remove it, or choose another device with "
                    + LabOptions.SERIAL + ".");
        }
        List<String> usable = look.usable().stream()
                .filter(serial -> !unfit.containsKey(serial) && !own.contains(serial))
                .toList();
        List<Lease> held = Stream.concat(
                        usable.stream(), look.unreachable().stream().sorted())
                .flatMap(serial -> state.leaseOn(serial).stream())
                .distinct()
                .toList();
        long coming = look.unreachable().stream()
                .filter(serial -> state.leaseOn(serial).isPresent())
                .count();
        if (usable.size() + coming < wanted.count()) {
            state.put(place.wanting(List.of()));
            return new Turn(
                    List.of(), false, usable.isEmpty() ? "none is available." : "there are only " + usable + ".");
        }
        Map<String, String> byDevice = new LinkedHashMap<>();
        usable.forEach(serial -> byDevice.putIfAbsent(state.names().primary(serial), serial));
        Ticket asking = place.wanting(List.copyOf(byDevice.keySet()));
        state.put(asking);
        List<String> due = state.dueTo(asking);
        if (due.size() < wanted.count()) {
            return new Turn(List.of(), true, obstacle(state, held, asking.candidates()));
        }
        state.serve(asking, due);
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        List<String> taken = due.stream().map(byDevice::get).toList();
        taken.forEach(serial -> state.put(new Lease(
                serial,
                ticket.claimant(),
                now,
                access,
                Lease.Phase.ATTACHED,
                List.of(ticket.process()),
                Optional.empty())));
        return new Turn(taken, true, "");
    }

    private String obstacle(LabState state, List<Lease> held, List<String> usable) {
        List<String> parts = new ArrayList<>();
        held.forEach(lease ->
                parts.add(lease.serial() + " is held by " + lease.claimant().holder() + " since " + lease.since()));
        List<Ticket> ahead = state.aheadOf(ticket).stream()
                .filter(other -> other.wantsAnyOf(usable))
                .toList();
        long urgent = ahead.stream()
                .filter(other -> other.priority() > ticket.priority())
                .count();
        if (!ahead.isEmpty()) {
            parts.add(ahead.size() + " ahead in the queue"
                    + (urgent > 0 ? ", " + urgent + " with a higher priority" : ""));
        }
        return String.join("; ", parts) + ".";
    }

    private String noMatch(Inventory.Look look) {
        if (unfit.size() == 1 && wanted.count() == 1) {
            return unfit.values().iterator().next();
        }
        List<String> lines = new ArrayList<>(List.of("Found no match for " + wanted.describe() + "."));
        lines.addAll(unfit.values());
        look.usable().stream()
                .filter(serial -> !unfit.containsKey(serial))
                .forEach(serial -> lines.add(serial + " would do."));
        look.rejected().forEach((serial, why) -> lines.add(serial + " " + why));
        if (lines.size() == 1) {
            lines.add("The adb server on port " + access.adbPort()
                    + " knows no device. Plug one in with USB debugging on, name"
                    + " one with " + LabOptions.SERIAL.givenAs("HOST:PORT") + ", or measure this machine with "
                    + LabOptions.SERIAL.givenAs("local") + ". " + AutoBlocker.HINT);
        }
        return String.join("\n  ", lines);
    }

    public static LabFault cancelled(Claimant claimant) {
        return new LabFault("The request of " + claimant.holder() + " for a device was cancelled by a release.");
    }

    private void sayOnce(String line) {
        if (!line.equals(lastSaid)) {
            progress.say(line);
            lastSaid = line;
        }
    }
}
