package io.jenkins.plugins.devicebenchmark.config;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.BulkChange;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import hudson.model.Item;
import hudson.util.FormValidation;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Option;
import io.jenkins.plugins.devicebenchmark.core.options.OptionSet;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.core.options.PolicyOptions;
import io.jenkins.plugins.devicebenchmark.core.options.VerdictOptions;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import jenkins.model.GlobalConfiguration;
import net.sf.json.JSONArray;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.StaplerRequest2;

/** What the steps use for an argument that is not given. Each setting is null until an administrator sets it. */
@Extension
@Symbol("deviceBenchmark")
public final class BenchmarkDefaults extends GlobalConfiguration implements OptionForm {
    private static final OptionSet OPTIONS =
            VerdictOptions.GLOBAL.plus(PolicyOptions.ALL).plus(LabOptions.GLOBAL);
    private static final String HELP = "/descriptor/io.jenkins.plugins.devicebenchmark.steps.%s/help/%s";

    private String rule;
    private List<String> ruleOptions = new ArrayList<>();
    private String onRegression;
    private String onError;
    private String onLabFault;
    private String onMissing;
    private String onInconclusive;
    private String onNoThreshold;
    private Integer waitTimeout;
    private Integer minBattery;
    private Integer minFreeMb;
    private Integer coolDown;
    private Double maxTemperature;
    private Integer deviceTimeout;
    private Integer recoveryTimeout;
    private List<AllowedFile> thresholdFiles = new ArrayList<>();

    public BenchmarkDefaults() {
        load();
    }

    public static BenchmarkDefaults get() {
        return ExtensionList.lookupSingleton(BenchmarkDefaults.class);
    }

    public Rule rule() {
        return Rule.stored(VerdictOptions.ofRule(stored(VerdictOptions.GLOBAL)));
    }

    public ResultChoices choices() {
        return ResultChoices.STANDARD.with(stored(PolicyOptions.ALL));
    }

    /** A step's options, with the defaults for those that it has neither given nor ruled out. */
    public Options forLab(Options given) {
        OptionSet open = LabOptions.GLOBAL.without(given.texts().keySet());
        return given.with(stored(
                given.has(LabOptions.IGNORE_THERMAL) ? open.without(List.of(LabOptions.MAX_TEMPERATURE)) : open));
    }

    public String getRule() {
        return rule;
    }

    @DataBoundSetter
    public void setRule(String rule) {
        this.rule = checked("rule", rule);
        save();
    }

    public List<String> getRuleOptions() {
        return List.copyOf(ruleOptions);
    }

    @DataBoundSetter
    public void setRuleOptions(List<String> ruleOptions) {
        checked("ruleOptions", ruleOptions);
        this.ruleOptions = new ArrayList<>(ruleOptions);
        save();
    }

    public String getOnRegression() {
        return onRegression;
    }

    @DataBoundSetter
    public void setOnRegression(String onRegression) {
        this.onRegression = checked("onRegression", onRegression);
        save();
    }

    public String getOnError() {
        return onError;
    }

    @DataBoundSetter
    public void setOnError(String onError) {
        this.onError = checked("onError", onError);
        save();
    }

    public String getOnLabFault() {
        return onLabFault;
    }

    @DataBoundSetter
    public void setOnLabFault(String onLabFault) {
        this.onLabFault = checked("onLabFault", onLabFault);
        save();
    }

    public String getOnMissing() {
        return onMissing;
    }

    @DataBoundSetter
    public void setOnMissing(String onMissing) {
        this.onMissing = checked("onMissing", onMissing);
        save();
    }

    public String getOnInconclusive() {
        return onInconclusive;
    }

    @DataBoundSetter
    public void setOnInconclusive(String onInconclusive) {
        this.onInconclusive = checked("onInconclusive", onInconclusive);
        save();
    }

    public String getOnNoThreshold() {
        return onNoThreshold;
    }

    @DataBoundSetter
    public void setOnNoThreshold(String onNoThreshold) {
        this.onNoThreshold = checked("onNoThreshold", onNoThreshold);
        save();
    }

    public Integer getWaitTimeout() {
        return waitTimeout;
    }

    @DataBoundSetter
    public void setWaitTimeout(Integer waitTimeout) {
        this.waitTimeout = checked("waitTimeout", waitTimeout);
        save();
    }

    public Integer getMinBattery() {
        return minBattery;
    }

    @DataBoundSetter
    public void setMinBattery(Integer minBattery) {
        this.minBattery = checked("minBattery", minBattery);
        save();
    }

    public Integer getMinFreeMb() {
        return minFreeMb;
    }

    @DataBoundSetter
    public void setMinFreeMb(Integer minFreeMb) {
        this.minFreeMb = checked("minFreeMb", minFreeMb);
        save();
    }

    public Integer getCoolDown() {
        return coolDown;
    }

    @DataBoundSetter
    public void setCoolDown(Integer coolDown) {
        this.coolDown = checked("coolDown", coolDown);
        save();
    }

    public Double getMaxTemperature() {
        return maxTemperature;
    }

    @DataBoundSetter
    public void setMaxTemperature(Double maxTemperature) {
        this.maxTemperature = checked("maxTemperature", maxTemperature);
        save();
    }

    public Integer getDeviceTimeout() {
        return deviceTimeout;
    }

    @DataBoundSetter
    public void setDeviceTimeout(Integer deviceTimeout) {
        this.deviceTimeout = checked("deviceTimeout", deviceTimeout);
        save();
    }

    public Integer getRecoveryTimeout() {
        return recoveryTimeout;
    }

    @DataBoundSetter
    public void setRecoveryTimeout(Integer recoveryTimeout) {
        this.recoveryTimeout = checked("recoveryTimeout", recoveryTimeout);
        save();
    }

    public synchronized List<AllowedFile> getThresholdFiles() {
        return List.copyOf(thresholdFiles);
    }

    @DataBoundSetter
    public synchronized void setThresholdFiles(List<AllowedFile> thresholdFiles) {
        this.thresholdFiles = AllowedFile.distinct(Util.fixNull(thresholdFiles));
        save();
    }

    /** The path of a job's thresholds in its workspace, by the entry for it or else for the nearest folder around it. */
    public Optional<String> thresholdFileOf(Item job) {
        List<AllowedFile> files = getThresholdFiles();
        return Stream.iterate(job, Objects::nonNull, item -> item.getParent() instanceof Item folder ? folder : null)
                .flatMap(item -> files.stream().filter(file -> file.names(item.getFullName())))
                .map(AllowedFile::getPath)
                .findFirst();
    }

    @Override
    public OptionSet options() {
        return OPTIONS;
    }

    @Override
    public String helpOf(Option<?> option) {
        if (VerdictOptions.GLOBAL.options().contains(option)) {
            return null;
        }
        return HELP.formatted(
                PolicyOptions.ALL.options().contains(option) ? "PublishBenchmarksStep" : "WithBenchmarkDeviceStep",
                option.name());
    }

    @Override
    public FormValidation validate(Option<?> option, Fields typed) {
        try {
            Options given = checkTyped(typed, OptionSet.of(option));
            List<String> removed = Rule.removedAmong(VerdictOptions.ofRule(given));
            return removed.isEmpty()
                    ? FormValidation.ok()
                    : FormValidation.warning("The rule no longer has these options, and ignores them: "
                            + String.join(", ", removed) + ". Delete their lines.");
        } catch (InputException e) {
            return FormValidation.error(e.getMessage());
        }
    }

    /** Checks every field before it sets any. */
    @Override
    public boolean configure(StaplerRequest2 request, JSONObject form) throws FormException {
        Fields typed = new Fields(form::opt);
        Refusal.guard("Device Benchmark: ", Spelling.TITLES, () -> checkTyped(typed, OPTIONS));
        List<AllowedFile> files = allowedIn(form.remove("thresholdFiles"));
        Map<String, Object> values = typed.values(OPTIONS);
        OPTIONS.options()
                .forEach(option ->
                        form.put(option.name(), values.getOrDefault(option.name(), option.isList() ? List.of() : "")));
        try (BulkChange change = new BulkChange(this)) {
            request.bindJSON(this, form);
            setThresholdFiles(files);
            change.commit();
        } catch (IOException e) {
            throw new FormException("Device Benchmark's defaults cannot be saved: " + e.getMessage(), e, null);
        }
        return true;
    }

    /** A form sends nothing for an empty list, and an object for a list of one. */
    private static List<AllowedFile> allowedIn(@CheckForNull Object sent) {
        List<AllowedFile> files = new ArrayList<>();
        for (Object row : sent == null ? List.of() : JSONArray.fromObject(sent)) {
            if (row instanceof JSONObject entry) {
                files.add(new AllowedFile(entry.optString("job"), entry.optString("path")));
            }
        }
        return AllowedFile.distinct(files);
    }

    /** A removed rule option is refused only if it is new: an old one must not keep Jenkins' other settings from being saved. */
    private Options checkTyped(Fields typed, OptionSet set) {
        Options given = typed.check(set);
        Map<String, String> added = given.map(VerdictOptions.GLOBAL_OPTIONS);
        added.keySet()
                .removeAll(stored(VerdictOptions.GLOBAL)
                        .map(VerdictOptions.GLOBAL_OPTIONS)
                        .keySet());
        Rule.of(added);
        return given;
    }

    private Options stored(OptionSet set) {
        return Refusal.guard(
                "A default under Manage Jenkins > System > Device Benchmark cannot be used: ",
                Spelling.ARGUMENTS,
                () -> Fields.of(this).check(set));
    }

    /** For Configuration as Code and scripts. Returns the value as it is kept. */
    @SuppressWarnings("unchecked") // A field has the type of its option's values.
    private static <T> T checked(String name, T value) {
        OptionSet one = OptionSet.of(OPTIONS.named(name).orElseThrow());
        Fields fields = new Fields(any -> value);
        Refusal.guard("Device Benchmark: ", Spelling.ARGUMENTS, () -> fields.check(one));
        return (T) fields.values(one).get(name);
    }
}
