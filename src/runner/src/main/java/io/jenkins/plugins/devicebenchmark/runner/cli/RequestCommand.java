package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.Request;
import io.jenkins.plugins.devicebenchmark.core.format.StopRequest;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * How Jenkins starts the runner. The arguments come on standard input, clear of any platform's quoting and of the
 * disk. The exit status goes into a file, so that a controller that restarted meanwhile can still read it. So does a
 * refusal, and messages name options as steps do. A {@link StopRequest} in the same folder ends it.
 */
@Command(name = "request", hidden = true, description = "Runs the command in a JSON request on standard input.")
final class RequestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FOLDER")
    private Path folder;

    @Override
    public Integer call() throws IOException {
        Closeable listening = StopRequest.ofCall(folder).obey();
        try (listening) {
            return answer();
        }
    }

    private int answer() throws IOException {
        String source = "The request";
        Request request =
                Request.read(JsonNode.parse(TextFiles.decode(TextFiles.readBytes(System.in, source), source), source));
        String[] arguments = request.arguments().toArray(String[]::new);
        CommandLine line = command.commandLine();
        // Each value is joined to its flag, so one that looks like a flag is the user's text.
        CommandLine commands = Devbench.commandLine(arguments).setAllowOptionsAsOptionParameters(true);
        CallSecrets secrets = CallSecrets.of(commands.getCommandSpec());
        secrets.hand(new Secrets(request.secrets()));
        List<String> refusals = new ArrayList<>();
        int status = Spelling.ARGUMENTS.during(
                () -> Devbench.execute(commands, line.getOut(), line.getErr(), refusals::add, arguments));
        for (String refusal : refusals) {
            Request.writeRefusal(folder, secrets.get().maskOutput(refusal));
        }
        TextFiles.write(folder.resolve(Request.STATUS_FILE), status + "\n");
        return status;
    }
}
