package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.options.OfferOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.core.view.DeviceOffer;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.lab.Offering;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.Fitness;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench devices offer}. */
@Command(
        name = "offer",
        description =
                "Prints the Jenkins labels of this machine's healthy devices. It does not disturb a device that is leased.",
        footer = "  devbench devices offer")
final class DevicesOfferCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofSeconds(2);

    @Option(
            names = "--follow",
            hidden = true,
            description = "Print the offer as a line of JSON, again and again, until nobody reads it.")
    private boolean follow;

    @Mixin
    private final Flags flags = new Flags(OfferOptions.ALL);

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws LabFault, InterruptedException {
        Options given = flags.read();
        PrintWriter out = command.commandLine().getOut();
        try (Offering offering = new Offering(home.home(), Access.of(given), Fitness.of(given))) {
            if (follow) {
                follow(offering, out);
            } else {
                DeviceOffer offer = offering.settled();
                offer.labels(given.get(OfferOptions.PREFIX)).forEach(out::println);
                offer.notes().forEach(ConsoleProgress.linesOf(command)::say);
            }
        }
        return ExitStatus.OK;
    }

    /** An empty line says that nothing has changed. Writing it is also how a reader that is gone is noticed. */
    private static void follow(Offering offering, PrintWriter out) throws LabFault, InterruptedException {
        String told = "";
        do {
            String now = offering.look().toJson();
            out.print(now.equals(told) ? "\n" : now + "\n");
            out.flush();
            told = now;
            Thread.sleep(POLL.toMillis());
        } while (!out.checkError());
    }
}
