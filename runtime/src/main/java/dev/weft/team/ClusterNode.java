package dev.weft.team;

import dev.weft.engine.ElementType;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedArrays;
import dev.weft.memory.SharedBytes;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedFloats;
import dev.weft.memory.SharedInts;
import dev.weft.memory.SharedLongs;
import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.access.SharedLock;
import dev.weft.memory.coherence.Calls;
import dev.weft.memory.coherence.Region;
import dev.weft.memory.race.AccessLog;
import dev.weft.memory.race.RaceJudge;
import dev.weft.message.Communicator;
import dev.weft.message.Span;
import dev.weft.message.algorithm.Protocol;
import dev.weft.trace.NodeStats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.stream.IntStream;

/** One node's part of a cluster. For the runtime's own use. */
public final class ClusterNode implements Cluster {
    final Communicator world;
    final Communicator reductions;
    final MemoryNode memory;
    final Shipping shipping;
    final TaskPool tasks;
    final TeamBarrier barrier;
    final Chunks chunks;
    final ThreadMail mail;

    private final Communicator ownRanks;
    private final Forks forks;
    /** The id of each node's first thread, and then the team's size. */
    private final int[] firstIds;

    private final Map<Thread, Worker> workers = new ConcurrentHashMap<>();
    private final Map<Long, SharedLock> locks = new ConcurrentHashMap<>();
    private final Map<String, SharedLock> criticalSections = new ConcurrentHashMap<>();
    private final List<Submitted<?>> submitted = new ArrayList<>();

    private ClusterNode(Communicator world) {
        this.world = world;
        ownRanks = world.dup();
        reductions = ownRanks.with(Protocol.DEFAULT); // Weft's algorithms fix the order of a sum
        memory = new MemoryNode(ownRanks);
        int threads = memory.settings.threads();
        firstIds = new int[world.size() + 1];
        reductions.allgather(Span.of(new int[] {threads}), Span.of(firstIds, 1, world.size()));
        for (int node = 1; node < firstIds.length; node++) {
            firstIds[node] += firstIds[node - 1];
        }
        shipping = new Shipping(this);
        tasks = new TaskPool(this);
        barrier = new TeamBarrier(this, threads);
        chunks = new Chunks(memory, firstIds);
        mail = new ThreadMail(this, threads);
        forks = new Forks(this);
        if (memory.settings.check()) {
            RaceJudge judge = new RaceJudge(teamSize(), this::arrayName, this::nodeOf);
            memory.coherence.calls.serve(
                    Calls.Service.RACE_CHECK, (_, _, interval, answer) -> answer.give(0, judge.judge(interval)));
        }
        memory.coherence.calls.serve(
                Calls.Service.STATS,
                (_, _, _, answer) ->
                        answer.give(0, shipping.pack(memory.coherence.stats()).bytes()));
    }

    /** Collective. Rank 0 runs the body, and the other ranks serve it until it returns. */
    public static void run(Communicator world, ClusterBody body) {
        ClusterNode cluster = new ClusterNode(world);
        Worker first = cluster.attach(0);
        try {
            cluster.memory.start();
            cluster.forks.startWorkers(cluster.memory.settings.threads());
            if (world.rank() == 0) {
                cluster.lead(first, body);
            } else {
                cluster.forks.serve(first);
            }
            cluster.forks.stopWorkers();
            // A late thief's request is still answered until every node has stopped its threads.
            cluster.reductions.barrier();
            cluster.detach(first);
        } catch (Throwable failure) {
            throw cluster.abandon(first, failure);
        }
        cluster.memory.close();
        cluster.ownRanks.close();
    }

    private void lead(Worker master, ClusterBody body) {
        master.run(() -> body.run(this));
        awaitSubmitted();
        for (Submitted<?> future : submitted) {
            Throwable failure = future.unobservedFailure();
            if (failure != null) {
                throw fail(failure);
            }
        }
        if (memory.settings.stats()) {
            System.err.print(NodeStats.table(stats()));
        }
        forks.stopOthers(master);
    }

    private RuntimeException abandon(Worker first, Throwable failure) {
        memory.settings.onFailure().accept(failure);
        memory.abandon(first.accessor);
        throw Unchecked.rethrow(failure);
    }

    /** Ends the job. In a job inside one JVM it returns, by throwing. */
    RuntimeException fail(Throwable failure) {
        memory.settings.onFailure().accept(failure);
        throw Unchecked.rethrow(failure);
    }

    Worker attach(int local) {
        Worker worker = new Worker(local, memory.attach());
        if (memory.settings.check()) {
            worker.accessor.log = new AccessLog(
                    firstId() + local,
                    interval -> worker.accessor
                            .call(
                                    "the race detector",
                                    pending -> memory.coherence.calls.ask(
                                            0, Calls.Service.RACE_CHECK, 0, interval, pending))
                            .blob());
        }
        workers.put(Thread.currentThread(), worker);
        return worker;
    }

    private String arrayName(int id) {
        Region region = memory.coherence.regions.find(id);
        return region == null ? "an array that is now closed" : region.spec.name();
    }

    void detach(Worker worker) {
        memory.detach(worker.accessor);
        workers.remove(Thread.currentThread());
    }

    Worker worker() {
        Worker worker = workers.get(Thread.currentThread());
        if (worker == null) {
            throw MemoryNode.foreignThread();
        }
        return worker;
    }

    boolean isTeamThread() {
        return workers.containsKey(Thread.currentThread());
    }

    int firstId() {
        return firstIds[memory.self];
    }

    int nodeOf(int thread) {
        int found = Arrays.binarySearch(firstIds, thread);
        return found >= 0 ? found : -found - 2;
    }

    @Override
    public int nodes() {
        return memory.nodes;
    }

    @Override
    public int teamSize() {
        return firstIds[memory.nodes];
    }

    @Override
    public SharedDoubles doubles(Layout layout) {
        return (SharedDoubles) SharedArrays.allocate(memory, ElementType.DOUBLE, layout);
    }

    @Override
    public SharedFloats floats(Layout layout) {
        return (SharedFloats) SharedArrays.allocate(memory, ElementType.FLOAT, layout);
    }

    @Override
    public SharedLongs longs(Layout layout) {
        return (SharedLongs) SharedArrays.allocate(memory, ElementType.LONG, layout);
    }

    @Override
    public SharedInts ints(Layout layout) {
        return (SharedInts) SharedArrays.allocate(memory, ElementType.INT, layout);
    }

    @Override
    public SharedBytes bytes(Layout layout) {
        return (SharedBytes) SharedArrays.allocate(memory, ElementType.BYTE, layout);
    }

    private long nextId() {
        return memory.locked(memory.coherence.locks::nextId);
    }

    @Override
    public Lock lock() {
        return lock(nextId());
    }

    SharedLock lock(long id) {
        return locks.computeIfAbsent(id, _ -> new SharedLock(memory, id, "lock #" + (id / nodes() / nodes() + 1)));
    }

    /** Its id is a hash of the name, so nodes agree on it without a message. Other locks' ids are never negative. */
    Lock criticalSection(String name) {
        return criticalSections.computeIfAbsent(name, _ -> {
            long hash =
                    name.chars().asLongStream().reduce(0xcbf29ce484222325L, (h, unit) -> (h ^ unit) * 0x100000001b3L);
            return new SharedLock(
                    memory, hash | Long.MIN_VALUE, "the critical section" + (name.isEmpty() ? "" : " '" + name + "'"));
        });
    }

    @Override
    public <T> ThreadPrivate<T> threadPrivate(Computation<T> initial) {
        return new ThreadPrivate<>(this, nextId(), initial);
    }

    @Override
    public void parallel(TeamBody body) {
        region(body);
    }

    private long region(TeamBody body) {
        Worker worker = worker();
        if (worker.depth > 0) {
            return forks.runAlone(worker, body);
        }
        awaitSubmitted();
        return forks.fork(worker, body);
    }

    @Override
    public void parallelFor(long from, long to, Schedule schedule, IndexBody body) {
        // As numbers, the schedule takes the short path.
        int kind = schedule.kind().ordinal();
        long chunk = schedule.chunk();
        region(team -> team.forEach(from, to, withoutBarrier(kind, chunk), body));
    }

    @Override
    public void parallelForRange(long from, long to, Schedule schedule, RangeBody body) {
        int kind = schedule.kind().ordinal();
        long chunk = schedule.chunk();
        region(team -> team.forRange(from, to, withoutBarrier(kind, chunk), body));
    }

    private static Schedule withoutBarrier(int kind, long chunk) {
        return new Schedule(Schedule.Kind.values()[kind], chunk, false);
    }

    @Override
    public double sum(long from, long to, IndexValue term) {
        return Double.longBitsToDouble(region(team -> ((Member) team).contribute(from, to, 0, null, term)));
    }

    @Override
    public double reduce(long from, long to, double identity, DoubleOperation operation, IndexValue term) {
        return Double.longBitsToDouble(region(team -> ((Member) team).contribute(from, to, identity, operation, term)));
    }

    @Override
    public <T> Future<T> submit(Computation<T> computation) {
        Worker worker = worker();
        boolean nested = worker.depth > 0;
        Submitted<T> future = new Submitted<>(this, tasks.add(_ -> computation.run(), !nested));
        if (!nested) {
            submitted.add(future);
        }
        if (nested || teamSize() == 1) {
            future.await();
        }
        return future;
    }

    private void awaitSubmitted() {
        if (!submitted.isEmpty()) {
            submitted.reversed().forEach(Submitted::await);
            submitted.removeIf(future -> future.unobservedFailure() == null);
        }
    }

    @Override
    public List<NodeStats> stats() {
        Accessor accessor = worker().accessor;
        return IntStream.range(0, nodes())
                .mapToObj(node -> accessor.call(
                        "node " + node + "'s counters",
                        pending -> memory.coherence.calls.ask(node, Calls.Service.STATS, 0, Calls.NO_BYTES, pending)))
                .<NodeStats>map(answer -> shipping.unpack(answer.blob()))
                .toList();
    }
}
