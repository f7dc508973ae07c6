package io.jenkins.plugins.devicebenchmark;

import hudson.Extension;
import hudson.init.Initializer;
import hudson.model.PeriodicWork;
import hudson.model.Slave;
import io.jenkins.plugins.devicebenchmark.core.format.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/**
 * Lets the hundreds of runners that the tests start share their loaded classes, which saves a third of each start. The POM
 * names the archive in {@code JAVA_TOOL_OPTIONS}. Java uses an archive only with the very file that it was made from, so once
 * the plugin has copied its runner to a node, a link to the original takes the place of the copy. No test depends on any of this.
 */
@Extension
public final class SharedClasses extends PeriodicWork {
    private static final String ARCHIVE = System.getenv().getOrDefault("CLASS_ARCHIVE", "");
    private static final Path JAR = Path.of("target/classes/io/jenkins/plugins/devicebenchmark/agent/runner.jar")
            .toAbsolutePath();

    private static boolean archived;

    /** Archives the classes of one short benchmark against a control. */
    @Initializer
    public static synchronized void archive() throws IOException, InterruptedException {
        if (archived || ARCHIVE.isEmpty()) {
            return;
        }
        archived = true;
        Path folder = Files.createTempDirectory("archiving");
        List<String> benchmark = List.of(("run command --device=local --no-gl --lab-home=lab --out=out --name=nothing"
                        + " --command=true --control-command=: --iterations=1 --warmup=0 --pair-budget=1 --keep-subject")
                .split(" "));
        Path request = Files.writeString(folder.resolve("request"), new Request(benchmark, List.of()).text());
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:ArchiveClassesAtExit=" + ARCHIVE,
                "-jar",
                JAR.toString(),
                "request",
                ".");
        java.environment().remove("JAVA_TOOL_OPTIONS");
        java.directory(folder.toFile())
                .redirectInput(request.toFile())
                .redirectErrorStream(true)
                .redirectOutput(new File(ARCHIVE + ".log"))
                .start()
                .waitFor();
    }

    @Override
    public long getRecurrencePeriod() {
        return 500;
    }

    @Override
    protected void doRun() throws IOException {
        Jenkins jenkins = Jenkins.getInstanceOrNull();
        if (ARCHIVE.isEmpty() || jenkins == null) {
            return;
        }
        List<File> jars = Stream.concat(
                        Stream.of(jenkins.getRootDir().getPath()),
                        jenkins.getNodes().stream().map(node -> ((Slave) node).getRemoteFS()))
                .map(root -> new File(root, "device-benchmark-runner"))
                .flatMap(folder -> Stream.ofNullable(folder.listFiles((in, name) -> name.endsWith(".jar"))))
                .flatMap(Stream::of)
                .toList();
        for (File jar : jars) {
            if (!Files.isSameFile(jar.toPath(), JAR) && Files.mismatch(jar.toPath(), JAR) < 0) {
                Path link = Files.createLink(Path.of(ARCHIVE + UUID.randomUUID()), JAR);
                Files.move(link, jar.toPath(), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }
}
