package io.jenkins.plugins.devicebenchmark.core.bisect;

import io.jenkins.plugins.devicebenchmark.core.bisect.Conclusion.Ending;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Looks for the commit that made a series worse. It knows neither Git nor devices. */
public final class Search {
    /** A pass that names nobody may have taken a wrong turn, so it is made again with this many times the lead. */
    private static final int SECOND_CARE = 3;

    /** For the size of the change, before that second pass. */
    private static final double SECOND_EVIDENCE = 1000;

    private final Ancestry ancestry;
    private final Inquiry inquiry;

    public Search(Ancestry ancestry, Rig rig, Notebook notebook, Notebook.Keeper keeper, Consumer<String> log) {
        this.ancestry = ancestry;
        inquiry = new Inquiry(rig, notebook, keeper, log);
    }

    /** @param good an ancestor of the bad commit */
    public Conclusion run(String good, String bad) throws IOException, InterruptedException {
        try {
            Optional<Conclusion> noChange =
                    inquiry.notebook().series().isEmpty() ? choose(good, bad) : Optional.empty();
            if (noChange.isPresent()) {
                return noChange.get();
            }
            Line line = Line.of(ancestry, good, bad);
            Track whole = inquiry.until(good, bad, any -> true);
            Conclusion first = new Pass(ancestry, inquiry, Scale.of(whole, 1)).along(line);
            if (first.ending() == Ending.FOUND || first.ending() == Ending.HIDDEN) {
                return first;
            }
            inquiry.log().accept("No commit stands out. Checking each step of the search with more pairs.");
            whole = inquiry.until(good, bad, track -> track.evidenceAbove(track.median() / 2) >= SECOND_EVIDENCE);
            return new Pass(ancestry, inquiry, Scale.of(whole, SECOND_CARE)).along(line);
        } catch (Unusable needed) {
            String role = needed.commit().equals(good)
                    ? "The good commit "
                    : needed.commit().equals(bad) ? "The bad commit " : "";
            return Conclusion.of(Ending.UNUSABLE, role + Bisection.brief(needed.commit()) + " " + needed.getMessage());
        }
    }

    /** Settles which series to follow, or says why there is none. */
    private Optional<Conclusion> choose(String good, String bad) throws Unusable, IOException, InterruptedException {
        Ends ends = new Ends(inquiry.ask(good, bad, trial -> new Ends(trial.tracks()).wanted())
                .tracks());
        List<Track> worse = ends.worse();
        if (worse.isEmpty()) {
            Track closest = ends.closest();
            inquiry.notebook().follow(closest.series());
            String figure = "In " + closest.series() + ", the bad commit is " + closest.describe() + ".";
            return Optional.of(
                    ends.allSame()
                            ? Conclusion.of(
                                    Ending.SAME,
                                    figure + " Check the two commits, and that the benchmark runs what the build makes"
                                            + " inside the checkout.")
                            : Conclusion.of(Ending.NOISY, figure + " " + Pass.moreTime()));
        }
        Track chosen = worse.get(0);
        List<String> others = worse.stream().skip(1).map(Track::series).toList();
        inquiry.log()
                .accept("Following " + chosen.series() + ": the bad commit is " + chosen.describe() + "."
                        + (chosen.role() == Track.Role.PROCESSOR_TIME
                                ? " Other programs disturb processor time least."
                                : "")
                        + (others.isEmpty() ? "" : " Worse too, and not followed: " + Words.some(others) + "."));
        inquiry.notebook().follow(chosen.series());
        inquiry.keeper().keep(inquiry.notebook());
        return Optional.empty();
    }
}
