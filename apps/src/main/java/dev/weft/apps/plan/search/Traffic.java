package dev.weft.apps.plan.search;

/**
 * What a search cost beyond its computing.
 *
 * @param bytes sent by all nodes; with messages, the payloads after the case itself
 * @param waitSeconds the mean time that a thread spent outside the shared work: exchanging, or waiting for others and for node 0's serial steps
 */
public record Traffic(long bytes, double waitSeconds) {
    static Traffic since(long startNanos, long bytes, double meanBusySeconds) {
        return new Traffic(bytes, (System.nanoTime() - startNanos) / 1e9 - meanBusySeconds);
    }
}
