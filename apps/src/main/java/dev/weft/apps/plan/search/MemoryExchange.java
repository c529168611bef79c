package dev.weft.apps.plan.search;

import dev.weft.memory.Layout;
import dev.weft.memory.SharedFloats;
import dev.weft.memory.SharedInts;
import dev.weft.team.Cluster;
import dev.weft.team.Schedule;
import dev.weft.team.ThreadPrivate;
import dev.weft.trace.Counter;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Shared memory: the candidates' doses are one shared array, and each generation is a fork and a join. */
final class MemoryExchange implements Exchange {
    private final Cluster cluster;
    private final Problem problem;
    private final SharedInts table;
    private final ThreadPrivate<Worker> workers;
    private final Map<Job, Buffers> buffers = new EnumMap<>(Job.class);
    private final long start = System.nanoTime();
    private final long bytesBefore;

    private record Buffers(SharedFloats input, SharedFloats results) {
        void close() {
            input.close();
            results.close();
        }
    }

    MemoryExchange(Cluster cluster, Problem problem) {
        this.cluster = cluster;
        this.problem = problem;
        bytesBefore = bytesSent(cluster);
        table = cluster.ints(Layout.of(problem.directions(), problem.intsPerDirection())
                .pageBytes(64 << 10)
                .named("candidates"));
        workers = cluster.threadPrivate(() -> {
            throw new IllegalStateException("the first region gives every thread its worker");
        });
        computeCandidates(cluster, problem, table, workers);
    }

    private static void computeCandidates(
            Cluster cluster, Problem problem, SharedInts table, ThreadPrivate<Worker> workers) {
        cluster.parallel(team -> {
            workers.set(new Worker(problem, table::copyTo));
            int[] part = new int[problem.intsPerDirection()];
            team.forEach(0, problem.directions(), direction -> {
                workers.get().computeCandidates((int) direction, part, 0);
                table.copyFrom(part, direction * part.length);
            });
            // Every node will read most of the table. Fetching it now spares the search a miss for each row.
            for (int direction = 0; direction < problem.directions(); direction++) {
                table.readRow(direction).close();
            }
        });
    }

    @Override
    public float[] run(Job job, float[] input) {
        int items = job.items(problem, input.length);
        float[] results = new float[items * job.resultLength(problem)];
        Buffers shared = buffers(job, input.length, results.length);
        shared.input.copyFrom(input, 0);
        fork(cluster, workers, job.ordinal(), items, shared.input, shared.results);
        shared.results.copyTo(results, 0);
        return results;
    }

    private static void fork(
            Cluster cluster,
            ThreadPrivate<Worker> workers,
            int job,
            int items,
            SharedFloats input,
            SharedFloats results) {
        cluster.parallel(team -> {
            float[] mine = new float[(int) input.length()];
            input.copyTo(mine, 0);
            team.forEach(0, items, Schedule.chunked(1).noWait(), item -> {
                float[] result = workers.get().run(Job.values()[job], mine, (int) item);
                results.copyFrom(result, item * result.length);
            });
        });
    }

    private Buffers buffers(Job job, int inputLength, int resultsLength) {
        Buffers shared = buffers.get(job);
        if (shared == null || shared.input.length() != inputLength) {
            if (shared != null) {
                shared.close();
            }
            String name = job.name().toLowerCase(Locale.ROOT);
            shared = new Buffers(
                    cluster.floats(Layout.of(inputLength).homedOn(0).named(name + " input")),
                    cluster.floats(Layout.of(resultsLength).homedOn(0).named(name + " results")));
            buffers.put(job, shared);
        }
        return shared;
    }

    @Override
    public Traffic finish() {
        Traffic traffic = Traffic.since(
                start, bytesSent(cluster) - bytesBefore, busySeconds(cluster, workers) / cluster.teamSize());
        buffers.values().forEach(Buffers::close);
        table.close();
        return traffic;
    }

    private static long bytesSent(Cluster cluster) {
        return cluster.stats().stream()
                .mapToLong(node -> node.total().get(Counter.BYTES_SENT))
                .sum();
    }

    /** A static loop gives each thread one index. */
    private static double busySeconds(Cluster cluster, ThreadPrivate<Worker> workers) {
        return cluster.sum(0, cluster.teamSize(), _ -> workers.get().busySeconds());
    }
}
