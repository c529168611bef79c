package dev.weft.study.protocols;

import dev.weft.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The part of a study to measure now; a later run can add more to the same file. An empty list selects all. */
public record Selection(List<Trial.Experiment> experiments, List<String> algorithms, int repeats) {
    private static final int MOST_REPEATS = 1000;

    public Selection {
        if (repeats < 1 || repeats > MOST_REPEATS) {
            throw new BadInputException("--repeat must be from 1 to " + MOST_REPEATS + ", not " + repeats);
        }
        algorithms = algorithms.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .toList();
        for (String name : algorithms) {
            if (!Design.algorithms().contains(name)) {
                throw new BadInputException("no algorithm is named '" + name + "'; there are " + Design.algorithms());
            }
        }
    }

    /** The sizes of the jobs that are still to run. */
    public List<Integer> unfinishedRanks(Results results) {
        List<Trial> trials = results.header().trials();
        if (trials.stream().noneMatch(this::includes)) {
            throw new BadInputException(
                    algorithms + " cannot run on these grids; try a number of ranks that is a power of two");
        }
        return IntStream.range(0, trials.size())
                .filter(trial -> !missingRounds(results, trial).isEmpty())
                .mapToObj(trial -> trials.get(trial).ranks())
                .distinct()
                .sorted()
                .toList();
    }

    List<Integer> missingRounds(Results results, int trial) {
        Set<Integer> done =
                results.roundsOf(trial).stream().map(Results.Round::round).collect(Collectors.toSet());
        return IntStream.range(0, includes(results.header().trials().get(trial)) ? repeats : 0)
                .filter(round -> !done.contains(round))
                .boxed()
                .toList();
    }

    private boolean includes(Trial trial) {
        return (experiments.isEmpty() || experiments.contains(trial.experiment()))
                && (algorithms.isEmpty() || algorithms.contains(trial.algorithm()));
    }
}
