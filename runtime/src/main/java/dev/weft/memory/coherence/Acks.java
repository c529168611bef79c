package dev.weft.memory.coherence;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the DIFFs and UPDATEs sent to each node and acknowledged by it, and runs what waits for them. */
final class Acks {
    static final int NOBODY = -1;

    /** One kind of record, by peer. */
    final class Ledger {
        final long[] sent;
        final long[] acknowledged;
        final long[] received;

        private final Kind kind;

        private Ledger(Kind kind, int nodes) {
            this.kind = kind;
            sent = new long[nodes];
            acknowledged = new long[nodes];
            received = new long[nodes];
        }

        void acknowledge(int node, long count) {
            if (count > acknowledged[node]) {
                acknowledged[node] = count;
                runDue();
            }
        }

        /** What has been sent so far, or null if it is all acknowledged. */
        private long @Nullable [] outstanding(int exempt) {
            long[] due = null;
            for (int node = 0; node < sent.length; node++) {
                if (node != exempt && sent[node] > acknowledged[node]) {
                    due = due == null ? new long[sent.length] : due;
                    due[node] = sent[node];
                    outbox.markUrgent(node, kind);
                }
            }
            return due;
        }

        private boolean covers(long @Nullable [] due) {
            for (int node = 0; due != null && node < due.length; node++) {
                if (acknowledged[node] < due[node]) {
                    return false;
                }
            }
            return true;
        }
    }

    private record Wait(long @Nullable [] diffs, long @Nullable [] updates, Runnable then) {}

    final Ledger diffs;
    final Ledger updates;
    private final Outbox outbox;
    private final List<Wait> waits = new ArrayList<>();

    private final boolean byDelivery;
    private final long[] updatesDelivered;
    private final long[] diffsAnswered;

    Acks(int nodes, Outbox outbox, boolean byDelivery) {
        this.byDelivery = byDelivery;
        diffsAnswered = new long[nodes];
        updatesDelivered = new long[nodes];
        this.outbox = outbox;
        diffs = new Ledger(Kind.DIFF, nodes);
        updates = new Ledger(Kind.UPDATE, nodes);
    }

    void afterDiffs(Runnable then) {
        when(diffs.outstanding(NOBODY), null, then);
    }

    void afterUpdates(Runnable then) {
        when(null, updates.outstanding(NOBODY), then);
    }

    /** Waits for everything sent so far, other than to one node. */
    void afterAll(int exempt, Runnable then) {
        when(diffs.outstanding(exempt), updates.outstanding(exempt), then);
    }

    private void when(long @Nullable [] dueDiffs, long @Nullable [] dueUpdates, Runnable then) {
        if (dueDiffs == null && dueUpdates == null) {
            then.run();
        } else {
            waits.add(new Wait(dueDiffs, dueUpdates, then));
        }
    }

    private void runDue() {
        for (int i = 0; i < waits.size(); i++) {
            Wait wait = waits.get(i);
            if (diffs.covers(wait.diffs()) && updates.covers(wait.updates())) {
                waits.remove(i);
                wait.then().run();
                i = -1; // it may have changed the list
            }
        }
    }

    void answerUpdates(int node) {
        if (!byDelivery) {
            outbox.add(node, Kind.UPDATE_ACK, 0, 0, updates.received[node], 0);
        }
    }

    void onSent(int node, int updatesInBatch) {
        if (byDelivery && updatesInBatch > 0) {
            updatesDelivered[node] += updatesInBatch;
            if (updatesDelivered[node] == updates.sent[node]) {
                outbox.markDelivered(node);
            }
            updates.acknowledge(node, updatesDelivered[node]);
        }
    }

    /** A DIFF is acknowledged only once the other holders have it too. */
    void answerDiffs(int node) {
        long applied = diffs.received[node];
        if (applied == diffsAnswered[node]) {
            return;
        }
        diffsAnswered[node] = applied;
        afterUpdates(() -> outbox.add(node, Kind.DIFF_ACK, 0, 0, applied, 0));
    }
}
