package dev.weft.job;

/** How many nodes share this host's cores, and how many share this JVM. */
public record HostShare(int nodesOnHost, int cores, int nodesInJvm) {
    /** A rank that its launcher has bound to fewer cores uses only those. */
    int defaultThreads() {
        return Math.clamp(cores / nodesOnHost, 1, Runtime.getRuntime().availableProcessors());
    }

    /** As much again as the heap may take, which the launcher has divided among the host's nodes. */
    long defaultMemory() {
        return Runtime.getRuntime().maxMemory() / nodesInJvm;
    }
}
