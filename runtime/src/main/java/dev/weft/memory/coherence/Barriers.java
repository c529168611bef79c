package dev.weft.memory.coherence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Barriers between nodes. Each node brings a contribution, and leaves with everyone's.
 *
 * <p>Few nodes tell each other directly, and their changes ride along. A node that has arrived touches no page until
 * it has applied every other node's arrival, so its own arrival acknowledges those changes in advance. Many nodes
 * release first, and then spread the contributions in rounds of doubling distance.
 */
public final class Barriers {
    static final int MOST_DIRECT = 8;

    private static final int PARITY_BIT = 1 << 30;
    /** The sender runs a task inside this barrier, so its arrival acknowledges nothing. */
    private static final int OPEN_BIT = 1 << 29;

    /** One barrier. Two take turns, since a node can be at most one barrier ahead of another. */
    public static final class Meeting {
        public final int[] reasons;
        public final long[] values;
        public final byte[][] blobs;

        private final boolean[] present;
        private final boolean[] open;
        private final long[] diffsSent;
        private final long[] updatesSent;
        private int count;
        private int nextDistance;

        private Meeting(int nodes) {
            reasons = new int[nodes];
            values = new long[nodes];
            blobs = new byte[nodes][0];
            present = new boolean[nodes];
            open = new boolean[nodes];
            diffsSent = new long[nodes];
            updatesSent = new long[nodes];
        }

        /** The nodes that have not been heard from. */
        public List<Integer> missing() {
            return IntStream.range(0, present.length)
                    .filter(node -> !present[node])
                    .boxed()
                    .toList();
        }
    }

    private final int self;
    private final int nodes;
    private final boolean direct;
    private final Outbox outbox;
    private final Acks acks;
    private final Changes changes;
    private final Calls calls;
    private final Meeting[] meetings;
    private final boolean[] sentQuietly;
    private final Runnable announce = this::announce;
    private final List<Runnable> awaitingReopening = new ArrayList<>();
    private volatile long number;
    private int activities;

    Barriers(int self, int nodes, int mostDirect, Outbox outbox, Acks acks, Changes changes, Calls calls) {
        this.self = self;
        this.nodes = nodes;
        this.outbox = outbox;
        this.acks = acks;
        this.changes = changes;
        this.calls = calls;
        direct = nodes <= mostDirect;
        meetings = new Meeting[] {new Meeting(nodes), new Meeting(nodes)};
        sentQuietly = new boolean[nodes];
    }

    /** How many barriers this node has passed. It needs no mutex. */
    public long completed() {
        return number;
    }

    public Meeting meeting(long barrier) {
        return meetings[(int) barrier & 1];
    }

    /** Called once all local threads have arrived. Returns the barrier's number. */
    public long arrive(int reason, long value, byte[] blob) {
        long barrier = number;
        Meeting meeting = meeting(barrier);
        meeting.reasons[self] = reason;
        meeting.values[self] = value;
        meeting.blobs[self] = blob;
        if (!direct) {
            changes.release(announce);
        } else if (nodes == 2) {
            // There is no third holder for a home to tell, so the DIFFs can ride along too.
            changes.sendCachedPages(true);
            announce();
        } else {
            changes.sendCachedPages(false);
            acks.afterDiffs(announce);
        }
        return barrier;
    }

    private void announce() {
        Meeting meeting = meeting(number);
        meeting.present[self] = true;
        meeting.open[self] = activities > 0;
        meeting.count++;
        meeting.nextDistance = direct ? nodes : 1;
        if (direct) {
            changes.sendHomePagesQuietly();
            for (int distance = 1; distance < nodes; distance++) {
                int node = (self + distance) % nodes;
                send(node, meeting, self);
                meeting.diffsSent[node] = nodes == 2 ? acks.diffs.sent[node] : 0;
                meeting.updatesSent[node] = acks.updates.sent[node];
                acknowledgeInAdvance(meeting, node);
            }
        }
        advance(meeting);
    }

    private void send(int node, Meeting meeting, int origin) {
        int id = origin | (meeting == meetings[1] ? PARITY_BIT : 0) | (meeting.open[origin] ? OPEN_BIT : 0);
        outbox.add(node, Kind.ARRIVE, meeting.reasons[origin], id, meeting.values[origin], meeting.blobs[origin]);
    }

    private void acknowledgeInAdvance(Meeting meeting, int node) {
        if (meeting.present[self] && meeting.present[node] && !meeting.open[node]) {
            acks.diffs.acknowledge(node, meeting.diffsSent[node]);
            acks.updates.acknowledge(node, meeting.updatesSent[node]);
        }
    }

    void noteQuietChange(int from) {
        sentQuietly[from] = true;
    }

    void onArrive(int from, int id, int reason, long value, byte[] blob) {
        Meeting meeting = meetings[(id & PARITY_BIT) == 0 ? 0 : 1];
        int origin = id & (OPEN_BIT - 1);
        meeting.reasons[origin] = reason;
        meeting.values[origin] = value;
        meeting.blobs[origin] = blob;
        meeting.present[origin] = true;
        meeting.open[origin] = (id & OPEN_BIT) != 0;
        meeting.count++;
        if (direct) {
            if (sentQuietly[from] && (!meeting.present[self] || meeting.open[self])) {
                acks.answerUpdates(from);
                acks.answerDiffs(from);
            }
            sentQuietly[from] = false;
            acknowledgeInAdvance(meeting, from);
        }
        if (meeting.present[self]) {
            advance(meeting);
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // under the mutex
    private void advance(Meeting meeting) {
        for (; meeting.nextDistance < nodes; meeting.nextDistance *= 2) {
            int passedOn = Math.min(meeting.nextDistance, nodes - meeting.nextDistance);
            for (int behind = 0; behind < passedOn; behind++) {
                if (!meeting.present[Math.floorMod(self - behind, nodes)]) {
                    return;
                }
            }
            for (int behind = 0; behind < passedOn; behind++) {
                send((self + meeting.nextDistance) % nodes, meeting, Math.floorMod(self - behind, nodes));
            }
        }
        if (meeting.count == nodes) {
            Arrays.fill(meeting.present, false);
            meeting.count = 0;
            number = number + 1;
        }
    }

    /**
     * A thread that waits in a barrier is about to run a task. If this node has arrived, it takes back its advance
     * acknowledgements first: the round trip brings in whatever the others took as acknowledged. The task's owner has
     * not arrived, so the barrier cannot end meanwhile.
     */
    public void beginActivity(Runnable then) {
        activities++;
        Meeting meeting = meeting(number);
        if (!awaitingReopening.isEmpty()) {
            awaitingReopening.add(then);
        } else if (!direct || !meeting.present[self] || meeting.open[self]) {
            then.run();
        } else {
            meeting.open[self] = true;
            awaitingReopening.add(then);
            for (int distance = 1; distance < nodes; distance++) {
                outbox.add((self + distance) % nodes, Kind.REOPEN, 0, 0, number, 0);
            }
            calls.askAll(Calls.Service.PING, 0, Calls.NO_BYTES, _ -> {
                List<Runnable> ready = List.copyOf(awaitingReopening);
                awaitingReopening.clear();
                ready.forEach(Runnable::run);
            });
        }
    }

    public void endActivity() {
        activities--;
    }

    void onReopen(int from, long barrier) {
        meeting(barrier).open[from] = true;
    }
}
