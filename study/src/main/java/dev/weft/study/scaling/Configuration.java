package dev.weft.study.scaling;

import dev.weft.BadInputException;
import dev.weft.common.Style;
import dev.weft.job.Settings;
import dev.weft.launch.JobSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * One way to run a workload.
 *
 * @param variant what else sets it apart, as tables show it, or "" if nothing does
 * @param settings the ranks' system properties, by the names in {@link Settings}
 */
public record Configuration(Style style, int nodes, int threads, String variant, Map<String, String> settings) {
    public Configuration {
        if (nodes < 1 || threads < 1) {
            throw new BadInputException("a job needs at least 1 node and 1 thread, not " + nodes + " and " + threads);
        }
    }

    public Configuration(Style style, int nodes, int threads) {
        this(style, nodes, threads, "", Map.of());
    }

    /** Each style on each number of nodes. */
    public static List<Configuration> ofBothStyles(List<Integer> nodeCounts, int threads) {
        return Arrays.stream(Style.values())
                .flatMap(style ->
                        nodeCounts.stream().distinct().sorted().map(nodes -> new Configuration(style, nodes, threads)))
                .toList();
    }

    public Configuration asVariant(String name, Map<String, String> itsSettings) {
        return new Configuration(style, nodes, threads, name, itsSettings);
    }

    /** The line of a plot that it belongs to. */
    public String series() {
        return variant.isEmpty() ? style.toString() : variant;
    }

    public int workers() {
        return nodes * threads;
    }

    JobSpec appliedTo(JobSpec base) {
        JobSpec job = base.withNodes(nodes).with(Settings.THREADS, threads).with(Settings.STATS, true);
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            job = job.with(setting.getKey(), setting.getValue());
        }
        return job;
    }

    @Override
    public String toString() {
        return series() + " " + nodes + "x" + threads;
    }
}
