package dev.weft.engine;

import dev.weft.trace.Tracer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A node's share of its host, and how it reports.
 *
 * @param memoryBytes the allowance for shared arrays: home pages, cache and twins
 * @param stats whether to time waits, and print the counters at the end
 * @param check whether to run the checks that cost time; it is the same on every rank
 * @param pollingService whether the service thread polls without pause instead of sleeping
 * @param onFailure ends the job with a cause; it may return, and then the job's waits throw
 */
public record NodeSettings(
        int threads,
        long memoryBytes,
        boolean stats,
        boolean check,
        boolean pollingService,
        Tracer tracer,
        Membership membership,
        Supplier<String> hostName,
        Consumer<Throwable> onFailure) {

    /** Whether a job may have ranks in other languages, which would not answer messages of Weft's own. */
    public interface Membership {
        boolean isAllWeft();

        /** Collective over all ranks, which thereby show that they are Weft's. */
        void confirmAllWeft();
    }

    /** It turns true, if ever, at the same point of the program on every rank. */
    public boolean isAllWeft() {
        return membership.isAllWeft();
    }
}
