package dev.weft.study.protocols;

import dev.weft.BadInputException;
import dev.weft.study.protocols.Trial.Experiment;
import dev.weft.study.protocols.Trial.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out the trials of experiments A, B and C. An algorithm that a grid does not allow is left out. */
public final class Design {
    private static final List<String> TRANSPOSES = List.of("srtrans", "swtrans", "logtrans");
    private static final List<String> FOURIER =
            Stream.concat(Stream.of("dfft"), TRANSPOSES.stream()).toList();
    private static final List<String> LEGENDRE = Stream.concat(
                    Stream.of("exchsum", "halfsum", "ringsum", "ringpipe"), TRANSPOSES.stream())
            .toList();
    private static final int PUBLISHED_RANKS = 64;
    private static final int MOST_LEVELS = 1024;
    private static final int SMALLEST_TRUNCATION = 5;
    /** A miss of the size per process by 5% weighs as much as twice or half the levels. */
    private static final double SIZE_WEIGHT = Math.log(2) / Math.log(1.05);

    private Design() {}

    /** A on so many ranks; B and C on the squarest grid of them, which takes at least four. */
    public static List<Trial> fitted(int ranks, Size size) {
        if (ranks < 2) {
            throw new BadInputException("the study needs at least 2 ranks, not " + ranks);
        }
        int both = IntStream.iterate(Math.max(4, ranks), count -> count - 1)
                .filter(count -> shortSide(count) > 1)
                .findFirst()
                .orElseThrow();
        int group = both / shortSide(both);
        List<Trial> trials = new ArrayList<>();
        for (Stage stage : Stage.values()) {
            // A is also run on one row or column of B's grid, so that the two differ in contention alone.
            IntStream.of(group, ranks)
                    .distinct()
                    .forEach(count -> trials.addAll(trials(Experiment.A, stage, size, count, 1)));
            trials.addAll(trials(Experiment.B, stage, size, group, both / group));
            trials.addAll(trials(Experiment.C, stage, size, group, both / group));
        }
        trials.sort(Comparator.comparing(Trial::experiment));
        return trials;
    }

    /** The published study: groups of 8, 16 and 32, alone and on 64 ranks, sized as T42L16 and T85L32 on 8x8, 16x32 and 32x16. */
    public static List<Trial> published() {
        List<Trial> trials = new ArrayList<>();
        for (Stage stage : Stage.values()) {
            for (int group : List.of(8, 16, 32)) {
                int across = group == 8 ? 8 : 512 / group;
                int px = stage == Stage.FOURIER ? group : across;
                int py = stage == Stage.FOURIER ? across : group;
                for (Size size : List.of(new Size(42, 16, px, py), new Size(85, 32, px, py))) {
                    for (Experiment experiment : Experiment.values()) {
                        trials.addAll(trials(
                                experiment,
                                stage,
                                size,
                                group,
                                experiment == Experiment.A ? 1 : PUBLISHED_RANKS / group));
                    }
                }
            }
        }
        trials.sort(Comparator.comparing(Trial::experiment));
        return trials;
    }

    static List<String> algorithms() {
        return Stream.concat(FOURIER.stream(), LEGENDRE.stream()).distinct().toList();
    }

    private static int shortSide(int ranks) {
        return IntStream.rangeClosed(1, (int) Math.sqrt(ranks))
                .filter(side -> ranks % side == 0)
                .max()
                .orElseThrow();
    }

    private static List<Trial> trials(Experiment experiment, Stage stage, Size size, int group, int across) {
        if (stage == Stage.FOURIER) {
            return new Family(experiment, size, group, across, stage, FOURIER, "ringsum").scaled();
        }
        return Stream.concat(
                        new Family(experiment, size, across, group, stage, LEGENDRE, "swtrans").scaled().stream(),
                        new Family(experiment, size, across, group, stage, TRANSPOSES, "dfft").scaled().stream())
                .toList();
    }

    /** Algorithms that share one problem, so that their times can be compared. */
    private record Family(
            Experiment experiment, Size size, int px, int py, Stage stage, List<String> algorithms, String other) {
        /** Of the problems that allow the most algorithms, the one nearest to the stated size. */
        List<Trial> scaled() {
            return IntStream.rangeClosed(SMALLEST_TRUNCATION, Math.max(size.truncation(), 2 * Math.max(px, py)))
                    .boxed()
                    // The largest truncation of each grid, as in the usual resolutions.
                    .filter(truncation -> TimedModel.points(truncation) < TimedModel.points(truncation + 1))
                    .sorted(Comparator.comparingDouble(this::distance))
                    .map(this::allowed)
                    .reduce(List.of(), (best, next) -> next.size() > best.size() ? next : best);
        }

        private int levels(int truncation) {
            return Math.clamp(
                    Math.round(size.pointsPerProcess() * px * py / TimedModel.points(truncation)), 1, MOST_LEVELS);
        }

        /** A transposed FFT leaves a column its share of the levels; otherwise a process holds them all. */
        private double distance(int truncation) {
            double wantedLevels = other.equals("swtrans") ? (double) size.levels() * px / size.px() : size.levels();
            double points = (double) TimedModel.points(truncation) * levels(truncation) / (px * py);
            return SIZE_WEIGHT * Math.abs(Math.log(points / size.pointsPerProcess()))
                    + Math.abs(Math.log(levels(truncation) / wantedLevels));
        }

        private List<Trial> allowed(int truncation) {
            return algorithms.stream()
                    .flatMap(algorithm -> (algorithm.equals("ringpipe") ? Stream.of(false, true) : Stream.of(false))
                            .map(sendAhead -> new Trial(
                                    experiment,
                                    size.toString(),
                                    px,
                                    py,
                                    truncation,
                                    levels(truncation),
                                    stage,
                                    algorithm,
                                    sendAhead,
                                    other)))
                    .filter(TimedModel::allows)
                    .toList();
        }
    }
}
