package io.jenkins.plugins.devicebenchmark.core.bisect;

import io.jenkins.plugins.devicebenchmark.core.bisect.Conclusion.Ending;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One descent to a culprit. Turns are taken on little evidence, and a commit is named only on much. */
record Pass(Ancestry ancestry, Inquiry inquiry, Scale scale) {

    /** Nothing checks these answers afterwards, so they take this many times the lead. */
    private static final int FOR_THE_REST = 2;

    private static final int FOR_A_BRANCH = 3;

    /** The line's last commit has the change, and its first has not. */
    Conclusion along(Line line) throws Unusable, IOException, InterruptedException {
        Line gap = narrow(line);
        String before = gap.first();
        String after = gap.last();
        Track step = inquiry.until(before, after, track -> proven(track) || small(track));
        String figure = Bisection.brief(after) + " against " + (gap.changes().size() == 1 ? "its parent " : "")
                + Bisection.brief(before) + " is " + step.describe() + ".";
        if (step.evidenceAbove(scale.floor()) < Scale.EVIDENCE || step.median() <= scale.half()) {
            return small(step)
                    ? Conclusion.of(
                            Ending.SPREAD,
                            "Half of the slowdown is reached at a commit that causes only a part of it: " + figure
                                    + " Bisect the commits before it and those after it separately.")
                    : Conclusion.of(Ending.NOISY, figure + " " + moreTime());
        }
        for (Line rest : List.of(line.part(line.first(), before), line.part(after, line.last()))) {
            Optional<Track> more = rest.changes().isEmpty()
                    ? Optional.empty()
                    : Optional.of(lean(rest.first(), rest.last(), scale.rest(), FOR_THE_REST));
            if (more.filter(track -> track.lead(scale.rest()) > 0).isPresent()) {
                return Conclusion.of(
                        Ending.SPREAD,
                        figure + " But " + Bisection.brief(rest.last()) + " against " + Bisection.brief(rest.first())
                                + " is also " + more.get().describe() + ". Bisect each of these ranges by itself.");
            }
        }
        return within(gap, figure);
    }

    /** The change is proven to lie in this gap: in one of its commits, or in a branch that one of them merges. */
    private Conclusion within(Line gap, String figure) throws Unusable, IOException, InterruptedException {
        Set<String> suspects = new LinkedHashSet<>();
        String main = gap.first();
        for (String commit : gap.changes()) {
            for (String parent : gap.parents().get(commit)) {
                Optional<Conclusion> inBranch =
                        parent.equals(main) ? Optional.empty() : inBranch(main, parent, suspects);
                if (inBranch.isPresent()) {
                    return inBranch.get().plus("The change came in with the merge " + Bisection.brief(commit) + ".");
                }
            }
            suspects.add(commit);
            main = commit;
        }
        if (suspects.size() > 1) {
            return new Conclusion(
                    Ending.HIDDEN,
                    figure + " The commits that could hold the change cannot be told apart. Read them, or make"
                            + " the build command work for them and bisect again.",
                    List.copyOf(suspects));
        }
        Conclusion found = new Conclusion(Ending.FOUND, figure, List.of(gap.last()));
        return gap.parents().get(gap.last()).size() > 1
                ? found.plus("It is a merge, and nothing that it brings in was found to be slower by itself.")
                : found;
    }

    /** Down to two commits with nothing usable between them, of which only the later has the change. */
    private Line narrow(Line line) throws Unusable, IOException, InterruptedException {
        Line open = line;
        for (Optional<String> next = open.middle(inquiry::usable);
                next.isPresent();
                next = open.middle(inquiry::usable)) {
            String commit = next.get();
            try {
                open = lean(line.first(), commit, scale.half(), 1).lead(scale.half()) > 0
                        ? open.part(open.first(), commit)
                        : open.part(commit, open.last());
            } catch (Unusable unusable) {
                if (!unusable.commit().equals(commit)) {
                    throw unusable;
                }
            }
        }
        return open;
    }

    /**
     * A branch is held against the commit that it left from, so what the main line did meanwhile does not count.
     *
     * @param suspects gets those of its commits that cannot be cleared
     * @return empty unless the change may be in the part of it that can be measured
     */
    private Optional<Conclusion> inBranch(String main, String tip, Set<String> suspects)
            throws Unusable, IOException, InterruptedException {
        Optional<String> base = ancestry.base(main, tip).filter(fork -> !fork.equals(tip));
        if (base.isEmpty()) {
            return Optional.empty();
        }
        Line branch = Line.of(ancestry, base.get(), tip);
        Set<String> open = new LinkedHashSet<>(ancestry.beyond(main, tip));
        Optional<Span> measured = usablePart(branch);
        if (measured.isPresent()) {
            Track track = measured.get().track();
            if (track.lead(scale.half()) > 0) {
                return Optional.of(along(measured.get().line()));
            }
            if (!decided(track, scale.half(), FOR_A_BRANCH)) {
                return Optional.of(
                        Conclusion.of(Ending.NOISY, "The merged branch is " + track.describe() + ". " + moreTime()));
            }
            Line cleared = measured.get().line();
            ancestry.beyond(cleared.first(), cleared.last()).forEach(open::remove);
        }
        suspects.addAll(open);
        return Optional.empty();
    }

    /** A line, and the pairs between its ends. */
    private record Span(Line line, Track track) {}

    private Optional<Span> usablePart(Line branch) throws IOException, InterruptedException {
        List<String> left = new ArrayList<>(branch.commits());
        while (left.size() > 1) {
            Line part = branch.part(left.get(0), left.get(left.size() - 1));
            try {
                return Optional.of(new Span(part, lean(part.first(), part.last(), scale.half(), FOR_A_BRANCH)));
            } catch (Unusable end) {
                left.remove(end.commit());
            }
        }
        return Optional.empty();
    }

    private Track lean(String older, String newer, double limit, int times)
            throws Unusable, IOException, InterruptedException {
        return inquiry.until(older, newer, track -> decided(track, limit, times));
    }

    private boolean decided(Track track, double limit, int times) {
        return Math.abs(track.lead(limit)) >= scale.lead(track, limit, times);
    }

    private boolean proven(Track step) {
        return step.evidenceAbove(scale.floor()) >= Scale.EVIDENCE
                && step.lead(scale.half()) > 0
                && decided(step, scale.half(), 1);
    }

    private boolean small(Track step) {
        return step.lead(scale.half()) < 0 && decided(step, scale.half(), 1);
    }

    static String moreTime() {
        return "That is too uncertain to decide. Give the benchmark a higher "
                + Spelling.advice("--pair-budget", "pairBudget")
                + ", use a quieter device, or follow a steadier series.";
    }
}
