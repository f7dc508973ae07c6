package io.jenkins.plugins.devicebenchmark.store;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.FilePath;
import hudson.model.Job;
import hudson.model.Result;
import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.config.ResultChoices;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.gate.Call;
import io.jenkins.plugins.devicebenchmark.core.gate.FileReading;
import io.jenkins.plugins.devicebenchmark.core.gate.Policy;
import io.jenkins.plugins.devicebenchmark.core.gate.Target;
import io.jenkins.plugins.devicebenchmark.core.gate.Terms;
import io.jenkins.plugins.devicebenchmark.core.gate.TermsJson;
import io.jenkins.plugins.devicebenchmark.core.lock.FolderLock;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.report.CallReports;
import io.jenkins.plugins.devicebenchmark.core.secret.Masking;
import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import io.jenkins.plugins.devicebenchmark.core.subject.SubjectStore;
import io.jenkins.plugins.devicebenchmark.core.verdict.Earlier;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The thresholds and the terms that judge a build. They are fixed at their first use, so that the reruns and the verdict
 * agree even if someone approves others, merges others or moves a job meanwhile.
 */
public final class Gate {
    private static final String OWN = "";

    private final Run<?, ?> run;
    private final Path lock;
    private final Path file;
    private final Path originFile;
    private final Path expectedFile;
    private final Path targetFile;
    /** What the build itself asks for. It outlasts the others, for {@link TermsKeeper}. */
    private final Path askedFile;

    private final BuildFile workspace;
    private final BuildProvisos provisos;

    /** What one call that publishes comes to, and the result that it gives the build. */
    public record Judged(CallReports reports, Result result) {}

    Gate(Run<?, ?> run, Path lock, Path folder) {
        this.run = run;
        this.lock = lock;
        file = folder.resolve("gate.json");
        originFile = folder.resolve("gate-origin.json");
        expectedFile = folder.resolve("gate-expected.txt");
        targetFile = folder.resolve("gate-target.json");
        askedFile = lock.resolve("terms.json");
        workspace = new BuildFile(run, folder.resolve("gate-file"));
        provisos = new BuildProvisos(run, lock, file);
    }

    public BuildProvisos provisos() {
        return provisos;
    }

    /** Whether the job has a thresholds file that the build still lacks, and nothing has been judged without it. */
    public boolean wantsFile() {
        return workspace.wanted().isPresent()
                && asked().filter(Terms::hasSeries).isEmpty();
    }

    /**
     * Reads that file. Each step with a workspace calls this before it uses the thresholds, since not every agent of a
     * build has the checkout. The first usable file stays.
     */
    public void seekFile(FilePath folder, Map<String, String> variables, Secrets secrets)
            throws IOException, InterruptedException {
        Optional<JobFile> wanted = workspace.wanted().filter(any -> wantsFile());
        if (wanted.isEmpty()) {
            return;
        }
        FileReading reading = workspace.read(wanted.get(), folder, variables, secrets);
        FolderLock.holding(lock, () -> {
            if (wantsFile()) {
                workspace.keep(wanted.get(), reading, secrets);
                if (Files.exists(originFile) && origin().awaitsOwnFile()) {
                    fix(own(), Optional.of(origin().typed()).filter(name -> !OWN.equals(name)), origin().settled());
                }
            }
            return null;
        });
    }

    /** Why a thresholds file that should judge the build does not. */
    public Optional<String> complaint() throws IOException {
        file();
        return origin().complaint();
    }

    /** The file of the thresholds and the rule, by which a runner knows what to run again. */
    public Path file() throws IOException {
        return FolderLock.holding(lock, () -> {
            if (!Files.exists(originFile)) {
                fix(terms(BenchmarkDefaults.get().rule(), false), expected(), false);
            }
            return file;
        });
    }

    /**
     * @param trusting whether the pull requests into this build's branch may loosen their gate
     * @throws InputException if another rule or reference job is already in use
     */
    public void choose(Rule rule, boolean trusting, @CheckForNull String referenceJob, Consumer<String> log)
            throws IOException {
        FolderLock.holding(lock, () -> {
            if (!Files.exists(originFile)) {
                fix(terms(rule, trusting), referenceJob == null ? expected() : Optional.of(referenceJob), false);
            } else if (!own().rule().equals(rule) || own().trusting() != trusting) {
                throw new InputException(
                        "This build is already being judged by another rule. Call benchmarkRule once, before the first benchmark.");
            }
            return referenceJob == null ? null : settle(referenceJob, log);
        });
    }

    /**
     * Decides for good whose thresholds give the verdict.
     *
     * @param referenceJob null for the one that the build named earlier, or else for the job's own thresholds
     * @throws InputException if the build has settled on others
     */
    public JudgedBy settle(@CheckForNull String referenceJob, Consumer<String> log) throws IOException {
        Optional<String> typed = Optional.ofNullable(referenceJob);
        return FolderLock.holding(lock, () -> {
            if (!Files.exists(originFile)) {
                fix(terms(BenchmarkDefaults.get().rule(), false), typed, false);
            }
            GateOrigin origin = origin();
            if (origin.settled()) {
                if (typed.isPresent() && !isInUse(typed, origin)) {
                    throw new InputException(
                            "This build is already being judged by the thresholds of " + origin.label()
                                    + ", and a build has only one set. Name the reference job once, in benchmarkRule before the first benchmark.");
                }
                return origin.judgedBy();
            }
            if (isInUse(typed, origin)) {
                origin.asSettled().write(originFile);
            } else {
                fix(own(), typed, true);
                if (!origin.label().equals(origin().label())) {
                    log.accept("The benchmarks ran by the thresholds of " + origin.label()
                            + ", so what looks worse by those of " + origin().label()
                            + " was not run again, and fails only by a wider margin."
                            + typed.map(name -> " For its reruns, call benchmarkRule referenceJob: '" + name
                                            + "' before the benchmarks.")
                                    .orElse(""));
                }
            }
            new JobStore(run.getParent()).rememberReferenceJob(own().referenceJob());
            return origin().judgedBy();
        });
    }

    /**
     * Judges the steps so far for one call that publishes. Use it under the build's lock.
     *
     * @param chosen the results that the call asks for, which a pull request's target may overrule
     * @param unfinished why the build did not come to its end, if it did not
     */
    public Judged judge(
            Function<Thresholds, List<CallReports.Step>> measured,
            ResultChoices chosen,
            boolean inBranch,
            Optional<String> unfinished)
            throws IOException {
        List<CallReports.Step> steps = measured.apply(ThresholdsJson.read(file()));
        Call call = Call.of(Policy.of(chosen.words()), steps);
        TermsJson.write(askedFile, own().plus(call));
        CallReports reports = report(thresholds -> steps, inBranch, unfinished);
        ResultChoices choices = target().map(
                        found -> ResultChoices.of(found.policyFor(call).words()))
                .orElse(chosen);
        if (reports.whole().speaksOfSeries() && !reports.whole().measuredNothing()) {
            workspace.passOnProblem();
        }
        Result result = choices.resultOf(reports.answered());
        boolean ungated = complaint().isPresent() && own().hasSeries();
        return new Judged(reports, ungated ? result.combine(choices.withoutGate()) : result);
    }

    /** The same, without a call that asks for a result. */
    public CallReports report(
            Function<Thresholds, List<CallReports.Step>> measured, boolean inBranch, Optional<String> unfinished)
            throws IOException {
        Thresholds thresholds = ThresholdsJson.read(file());
        List<CallReports.Step> steps = measured.apply(thresholds);
        Earlier earlier = new EarlierBuilds(run).fixedIn(file.resolveSibling("gate-earlier.json"), steps, lenders());
        Judge judge = new Judge(Rule.stored(thresholds.rule()), provisos.inheriting(thresholds, steps)).after(earlier);
        Terms own = own();
        GateOrigin origin = origin();
        Optional<Target> target = target();
        List<String> remarks = new ArrayList<>(origin.remarks());
        target.ifPresent(found -> remarks.addAll(found.remarksOn(own, judge)));
        Optional<String> barren = Optional.of(
                        "Nothing is approved in the reference job. Check referenceJob, or approve a build there.")
                .filter(any -> origin.barren() && own.needsThresholds());
        Optional<String> complaint = origin.complaint().filter(any -> own.hasSeries());
        if (unfinished.isPresent()) {
            complaint.ifPresent(remarks::add);
        }
        workspace.remark().filter(any -> own.hasSeries()).ifPresent(remarks::add);
        ConformanceRecords records = ConformanceRecords.judging(run);
        return Spelling.ARGUMENTS.during(() -> new CallReports(
                target.map(found -> found.check(steps, thresholds, judge)).orElse(steps),
                judge,
                records::baseline,
                inBranch,
                unfinished.or(() -> complaint).or(() -> barren),
                remarks));
    }

    /** Of the names of imported series that the build excludes, those that it may. */
    public Predicate<String> mayExclude(Predicate<String> excluded) throws IOException {
        Set<String> required = target().map(Target::requiredNames).orElse(Set.of());
        return excluded.and(name -> !required.contains(name));
    }

    /** Keeps secrets that were approved with thresholds from the agent and from this build's artifacts. */
    public void conceal(Secrets secrets) throws IOException {
        if (!secrets.isEmpty()) {
            FolderLock.holding(lock, () -> {
                Thresholds thresholds = ThresholdsJson.read(file());
                Thresholds masked = new Masking(secrets).of(thresholds);
                if (!masked.equals(thresholds)) {
                    TextFiles.write(file, ThresholdsJson.write(masked));
                }
                return null;
            });
        }
    }

    /** The approved subjects that series of these kinds may be held against, on devices of these profiles. */
    public Set<String> subjects(Predicate<String> profiles, Set<Kind> kinds) throws IOException {
        Thresholds thresholds = ThresholdsJson.read(file());
        Optional<String> lent = Rule.stored(thresholds.rule()).referenceProfile();
        return Thresholds.of(thresholds.all().stream()
                        .filter(one -> kinds.contains(one.reference().metric().kind()))
                        .filter(one -> lent.isPresent()
                                ? lent.get().equals(one.key().profile())
                                : profiles.test(one.key().profile()))
                        .toList())
                .subjects();
    }

    /** Where the subjects of these thresholds are. The log says why the build may not have a job's. */
    public List<SubjectStore> subjectStores(Consumer<String> log) throws IOException {
        List<SubjectStore> stores = new ArrayList<>();
        for (Job<?, ?> lender : lenders()) {
            ReferenceJob.subjectRefusal(run, lender)
                    .ifPresentOrElse(
                            log,
                            () -> new JobStore(lender)
                                    .sources()
                                    .forEach(
                                            source -> stores.add(source.ledger().subjects())));
        }
        return stores;
    }

    /** What people should know about the ledgers that judge the build. */
    public List<String> warnings() throws IOException {
        List<Job<?, ?>> lenders = lenders();
        List<String> warnings = new ArrayList<>();
        if (lenders.size() < origin().lenders().size()) {
            warnings.add("A reference job was deleted or hidden during this build. Its thresholds still judge, but"
                    + " its conformance baselines and approved subjects cannot be had.");
        }
        for (ThresholdSource source : Lenders.sources(run.getParent(), lenders)) {
            try {
                source.ledger().warning().ifPresent(warnings::add);
            } catch (InputException damagedSince) {
                warnings.add(damagedSince.getMessage());
            }
        }
        return warnings;
    }

    /** Those of the jobs whose thresholds are in use that can still be found. */
    List<Job<?, ?>> lenders() throws IOException {
        file();
        BuiltBranch built = BuiltBranch.of(run);
        return origin().lenders().stream()
                .<Job<?, ?>>flatMap(name -> OWN.equals(name)
                        ? Stream.of(run.getParent())
                        : ReferenceJob.readable(run, built, "/" + name).stream())
                .toList();
    }

    /** Notes, before the first benchmark, which reference job the build will name when it publishes. */
    public void expect(String referenceJob) throws IOException {
        TextFiles.write(expectedFile, referenceJob);
    }

    Optional<Terms> asked() {
        return TermsJson.read(askedFile);
    }

    private Terms own() {
        return asked().orElseGet(
                        () -> terms(Rule.stored(ThresholdsJson.read(file).rule()), false));
    }

    private Terms terms(Rule rule, boolean trusting) {
        return new Terms(run.getNumber(), rule, Optional.empty(), trusting, List.of());
    }

    private Optional<Target> target() throws IOException {
        file();
        String label = origin().target();
        return TermsJson.read(targetFile).map(terms -> new Target(label, terms));
    }

    /** One that cannot be found is an error only when the build publishes, since its name may need variables that come later. */
    private Optional<String> expected() throws IOException {
        if (!Files.exists(expectedFile)) {
            return Optional.empty();
        }
        String name = TextFiles.read(expectedFile);
        return ReferenceJob.readable(run, BuiltBranch.of(run), name).map(found -> name);
    }

    /** The same name is not looked up again, since it may have passed to another job or to none. */
    private boolean isInUse(Optional<String> typed, GateOrigin origin) throws IOException {
        if (typed.orElse(OWN).equals(origin.typed())) {
            return true;
        }
        BuiltBranch built = BuiltBranch.of(run);
        return typed.map(name -> ReferenceJob.find(run, built, name))
                .filter(named -> ReferenceJob.readable(run, built, "/" + origin.reference())
                        .equals(Optional.of(named)))
                .isPresent();
    }

    private void fix(Terms asked, Optional<String> typed, boolean settled) throws IOException {
        Job<?, ?> self = run.getParent();
        BuiltBranch built = BuiltBranch.of(run);
        Optional<Job<?, ?>> named = typed.map(name -> ReferenceJob.find(run, built, name));
        if (Branch.of(self).isPresent()) {
            new Branches(self.getParent()).rememberPrimary();
        }
        Lenders lenders = Lenders.choose(run, built, named);
        Optional<Target> target = lenders.target();
        Rule rule = target.map(found -> found.ruleFor(asked.rule())).orElse(asked.rule());
        Lenders.Lent lent = lenders.lend(self, built, workspace, rule);
        JobStore.Judging inForce = JobStore.Judging.by(lent.layers());

        Thresholds all = provisos.addedTo(inForce.thresholds(), !lent.files().isEmpty());
        TextFiles.write(file, ThresholdsJson.write(all.withRule(rule.options())));
        TermsJson.write(askedFile, asked.withReferenceJob(named.map(Job::getFullName)));
        if (target.isPresent()) {
            TermsJson.write(targetFile, target.get().terms());
        }
        new GateOrigin(
                        typed.orElse(OWN),
                        named.map(Job::getFullName).orElse(OWN),
                        lenders.jobs().stream()
                                .map(job -> job == self ? OWN : job.getFullName())
                                .toList(),
                        inForce.origin(),
                        lent.files(),
                        lent.files().isEmpty() && lenders.lendNothing(self),
                        target.map(Target::label).orElse(""),
                        lenders.remarks(),
                        settled)
                .write(originFile);
    }

    GateOrigin origin() {
        return GateOrigin.read(originFile);
    }
}
