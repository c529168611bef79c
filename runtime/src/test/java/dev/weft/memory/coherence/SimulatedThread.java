package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** A team thread as a list of moves. Anything can happen between two moves, also between a check and its access. */
final class SimulatedThread {
    /** What the threads of one node share at a barrier. */
    static final class Meeting {
        int threads;
        int arrived;
    }

    private final SimulatedCluster cluster;
    private final Coherence node;
    private final Region region;
    private final Meeting meeting;
    private final SafePoints.Presence presence;
    private final ArrayDeque<BooleanSupplier> moves = new ArrayDeque<>();
    private final List<int[]> views = new ArrayList<>();
    private int pinnedViews;
    private long barriers;

    SimulatedThread(SimulatedCluster cluster, Coherence node, Region region, Meeting meeting) {
        this.cluster = cluster;
        this.node = node;
        this.region = region;
        this.meeting = meeting;
        meeting.threads++;
        presence = node.safePoints.register();
        presence.leave();
    }

    boolean hasWork() {
        return !moves.isEmpty();
    }

    void move() {
        if (hasWork() && moves.element().getAsBoolean()) {
            moves.remove();
        }
    }

    void then(Runnable action) {
        moves.add(() -> {
            action.run();
            return true;
        });
    }

    /** Repeats what an action adds until a condition holds. */
    void repeat(Runnable addMoves, BooleanSupplier until) {
        int before = moves.size();
        addMoves.run();
        List<BooleanSupplier> body = new ArrayList<>();
        while (moves.size() > before) {
            body.addFirst(moves.removeLast());
        }
        int[] next = {0};
        moves.add(() -> {
            next[0] = (next[0] + (body.get(next[0]).getAsBoolean() ? 1 : 0)) % body.size();
            return next[0] == 0 && until.getAsBoolean();
        });
    }

    private void enter() {
        for (; pinnedViews < views.size(); pinnedViews++) {
            pin(views.get(pinnedViews), 1);
        }
        presence.enter();
    }

    private void pin(int[] view, int change) {
        region.pin(view[0], view[0], (byte) view[1], change);
    }

    private void leave() {
        node.settle();
        presence.leave();
    }

    /** A step of the protocol, and the wait for its continuation. */
    private void call(Function<Runnable, BooleanSupplier> step) {
        callUnless(() -> false, step);
    }

    /** The same, unless a shortcut works when its turn comes. */
    private void callUnless(BooleanSupplier shortcut, Function<Runnable, BooleanSupplier> step) {
        boolean[] done = {false};
        boolean[] skipped = {false};
        BooleanSupplier[] ready = {null};
        then(() -> {
            skipped[0] = shortcut.getAsBoolean();
            if (!skipped[0]) {
                done[0] = false;
                enter();
                ready[0] = step.apply(() -> done[0] = true);
                node.settle();
            }
        });
        moves.add(() -> skipped[0] || (ready[0] == null ? done[0] : ready[0].getAsBoolean()));
        then(() -> {
            if (!skipped[0]) {
                cluster.catchUp(node, false);
                leave();
            }
        });
    }

    void safePoint() {
        then(() -> {
            enter();
            leave();
        });
    }

    /** Checks a right, and misses if it is not there. */
    void need(long element, byte right) {
        int page = region.pageOf(element << region.elementShift);
        boolean[] missed = {false};
        then(() -> {
            missed[0] = region.rights[page] < right;
            if (missed[0]) {
                enter();
                region.pin(page, page, right, 1);
                node.cache.miss(region, page, page);
                node.settle();
            }
        });
        moves.add(() -> !missed[0] || node.cache.firstMissing(region, page, page) > page);
        then(() -> {
            if (missed[0]) {
                node.cache.grant(region, page, page, right);
                leave();
                region.pin(page, page, right, -1);
            }
        });
    }

    void openView(long element, byte right) {
        need(element, right);
        then(() -> views.add(new int[] {region.pageOf(element << region.elementShift), right}));
    }

    void endViews() {
        then(() -> {
            views.subList(0, pinnedViews).forEach(view -> pin(view, -1));
            views.clear();
            pinnedViews = 0;
        });
    }

    long load(long element) {
        return MEMORY.get(JAVA_BYTE, region.base + (element << region.elementShift));
    }

    void store(long element, long value) {
        MEMORY.set(JAVA_BYTE, region.base + (element << region.elementShift), (byte) value);
    }

    void drop(long element) {
        then(() -> {
            int page = region.pageOf(element << region.elementShift);
            enter();
            node.cache.drop(region, page, page);
            leave();
        });
    }

    void flush() {
        endViews();
        call(done -> {
            node.changes.release(done);
            return null;
        });
        then(() -> cluster.catchUp(node, true));
    }

    void lock(long id) {
        endViews();
        Gate gate = node.locks.gate(id);
        callUnless(gate::tryLock, _ -> node.locks.acquire(id)::isGranted);
    }

    void unlock(long id) {
        endViews();
        Gate gate = node.locks.gate(id);
        callUnless(gate::tryUnlock, _ -> {
            node.locks.unlock(id);
            return () -> true;
        });
    }

    void atomic(long element, Atomics.Operation operation, long operand, LongConsumer old) {
        call(done -> {
            node.atomics.run(region, element << region.elementShift, operation, operand, 0, (value, _) -> {
                old.accept(value);
                done.run();
            });
            return null;
        });
    }

    void barrier() {
        long number = barriers++;
        endViews();
        call(_ -> {
            if (++meeting.arrived == meeting.threads) {
                meeting.arrived = 0;
                node.barriers.arrive(0, 0, Calls.NO_BYTES);
            }
            return () -> node.barriers.completed() > number;
        });
    }
}
