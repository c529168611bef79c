package dev.weft.team;

/** The serial part of a shared-memory program. */
@FunctionalInterface
public interface ClusterBody {
    void run(Cluster cluster) throws Exception;
}
