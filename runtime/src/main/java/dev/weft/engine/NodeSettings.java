package dev.weft.engine;

import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A node's share of its host, and how it reports.
 *
 * @param memoryBytes the allowance for shared arrays: home pages, cache and twins
 * @param stats whether to time waits, and print the counters at the end
 * @param pollingService whether the service thread polls without pause instead of sleeping
 * @param onFailure ends the job with a cause; it may return, and then the job's waits throw
 */
public record NodeSettings(
        int threads,
        long memoryBytes,
        boolean stats,
        boolean pollingService,
        Supplier<String> hostName,
        Consumer<Throwable> onFailure) {}
