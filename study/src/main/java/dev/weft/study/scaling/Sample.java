package dev.weft.study.scaling;

import static java.util.Objects.requireNonNull;

import dev.weft.common.Json;
import dev.weft.common.Samples;
import dev.weft.trace.Counter;
import dev.weft.trace.NodeStats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * What one job measured. Its rank 0 calls {@link #print}, and prints nothing else on standard output.
 *
 * @param bytes sent by all nodes together
 * @param waitSeconds the mean over the nodes
 * @param cores of rank 0's host
 * @param values the workload's own figures, such as a checksum, by name
 */
public record Sample(double seconds, double bytes, double waitSeconds, int cores, Map<String, Double> values) {
    /** For a workload that counts its own traffic and waits. */
    public static Sample of(double seconds, double bytes, double waitSeconds) {
        return new Sample(seconds, bytes, waitSeconds, Runtime.getRuntime().availableProcessors(), Map.of());
    }

    /** For shared memory, from {@code Cluster.stats()} before and after the timed work. */
    public static Sample of(double seconds, List<NodeStats> before, List<NodeStats> after) {
        return of(
                seconds,
                total(after, Counter.BYTES_SENT) - total(before, Counter.BYTES_SENT),
                (waitNanos(after) - waitNanos(before)) / 1e9 / after.size());
    }

    private static double waitNanos(List<NodeStats> stats) {
        return total(stats, Counter.BARRIER_NANOS) + total(stats, Counter.LOCK_NANOS);
    }

    private static double total(List<NodeStats> stats, Counter counter) {
        return stats.stream().mapToDouble(node -> node.total().get(counter)).sum();
    }

    public Sample with(String name, double value) {
        Map<String, Double> more = new LinkedHashMap<>(values);
        more.put(name, value);
        return new Sample(seconds, bytes, waitSeconds, cores, more);
    }

    public double value(String name) {
        return requireNonNull(values.get(name), name);
    }

    public void print() {
        Json.print(this);
    }

    /** The median of each figure. */
    static Sample median(List<Sample> samples) {
        Map<String, Double> values = new LinkedHashMap<>();
        samples.getFirst()
                .values
                .keySet()
                .forEach(name -> values.put(name, median(samples, sample -> sample.value(name))));
        return new Sample(
                median(samples, Sample::seconds),
                median(samples, Sample::bytes),
                median(samples, Sample::waitSeconds),
                samples.getFirst().cores,
                values);
    }

    private static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        return new Samples(samples.stream().mapToDouble(figure).toArray()).median();
    }
}
