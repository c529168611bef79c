package dev.weft.study.scaling;

import dev.weft.BadInputException;
import dev.weft.common.Json;
import dev.weft.common.Progress;
import dev.weft.launch.JobSpec;
import dev.weft.launch.Launcher;
import dev.weft.launch.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Times one workload under several configurations, with a job of its own for every run. */
public final class Scaling {
    /** Runs one job. */
    @FunctionalInterface
    interface Runner {
        Sample run(Configuration configuration);
    }

    private Scaling() {}

    /**
     * Runs all configurations in turn, so many times over, which spreads a passing disturbance among them.
     *
     * @param base the hosts, engine and options; each configuration sets the nodes and threads
     * @param program what the ranks run, whose rank 0 prints a {@link Sample}
     */
    public static List<Measurement> measure(
            JobSpec base, List<Configuration> configurations, int repeats, Function<Configuration, Program> program) {
        return measure(
                base.hostCount(),
                configurations,
                repeats,
                configuration -> launch(base, configuration, program.apply(configuration)));
    }

    static List<Measurement> measure(int hosts, List<Configuration> configurations, int repeats, Runner runner) {
        if (repeats < 1) {
            throw new BadInputException("a study needs at least 1 run of each configuration, not " + repeats);
        }
        Map<Configuration, List<Sample>> samples = new LinkedHashMap<>();
        try (Progress progress = new Progress("jobs", (long) repeats * configurations.size())) {
            long done = 0;
            for (int round = 0; round < repeats; round++) {
                for (Configuration configuration : configurations) {
                    samples.computeIfAbsent(configuration, _ -> new ArrayList<>())
                            .add(runner.run(configuration));
                    progress.reach(++done);
                }
            }
        }
        Map<String, Double> baselines = new HashMap<>();
        List<Measurement> measurements = new ArrayList<>();
        samples.forEach((configuration, runs) -> {
            Sample median = Sample.median(runs);
            double baseline = baselines.computeIfAbsent(configuration.series(), _ -> median.seconds());
            boolean oversubscribed =
                    Math.ceilDiv(configuration.nodes(), hosts) * configuration.threads() > median.cores();
            measurements.add(new Measurement(
                    configuration.series(),
                    configuration.style(),
                    configuration.nodes(),
                    configuration.threads(),
                    median.seconds(),
                    baseline / median.seconds(),
                    median.bytes(),
                    median.waitSeconds(),
                    oversubscribed,
                    median.values()));
        });
        return List.copyOf(measurements);
    }

    private static Sample launch(JobSpec base, Configuration configuration, Program program) {
        Launcher.Outcome outcome = Launcher.capture(configuration.appliedTo(base), program);
        String complaint = outcome.err().replaceFirst("^weft: ", "");
        if (outcome.status() == 2) {
            throw new BadInputException(complaint);
        }
        if (outcome.status() != 0) {
            throw new IllegalStateException("the job \"" + configuration + "\" failed:\n" + complaint);
        }
        return Json.MAPPER.readValue(outcome.out(), Sample.class);
    }
}
