package dev.weft.message;

import dev.weft.engine.Awaited;
import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.Engine;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.engine.Unreceived;
import dev.weft.engine.Waiter;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Finds, once all ranks have finished, the messages that were never received or were received as another type. */
final class Audit {
    /** On the world's internal context. No collective uses it. */
    private static final int TAG = 0;

    private static final long SETTLING_NANOS = 2_000_000_000;

    /** What one node tells another about the latter's messages: a word for each of these. */
    private static final int FINDING = 0;

    private static final int MESSAGE_TAG = 1;
    private static final int AMOUNT = 2;
    private static final int SENT_TYPE = 3;
    private static final int DETAIL = 4;
    private static final int WORDS = 5;

    private static final int NOTHING = 0;
    private static final int UNRECEIVED = 1;
    private static final int MISSING = 2;
    private static final int MISTYPED = 3;

    private final Engine engine;
    private final Waiter waiter;
    private final CallSites sites;

    Audit(Engine engine, Waiter waiter, CallSites sites) {
        this.sites = sites;
        this.engine = engine;
        this.waiter = waiter;
    }

    /** Collective. It throws on the rank that sent the message. */
    void run(Context world) {
        long[][] sent = new long[world.size()][];
        for (int node = 0; node < sent.length; node++) {
            sent[node] = engine.sentTo(node);
        }
        long[][] claimed = exchange(world, sent);
        // A library may bring an earlier message of another communicator later.
        long deadline = System.nanoTime() + SETTLING_NANOS;
        List<Unreceived> strays = strays();
        while (strays.isEmpty() && isAnyMissing(claimed) && System.nanoTime() < deadline) {
            waiter.poll();
            strays = strays();
        }
        long[][] findings = new long[sent.length][];
        for (int node = 0; node < sent.length; node++) {
            findings[node] = finding(node, claimed[node], strays);
        }
        long[][] verdicts = exchange(world, findings);
        for (int node = 0; node < sent.length; node++) {
            if (verdicts[node][FINDING] != NOTHING) {
                throw new MessageException(explain(world.rank(), node, verdicts[node]));
            }
        }
    }

    private List<Unreceived> strays() {
        List<Unreceived> strays = new ArrayList<>();
        for (Unreceived message : engine.unreceived()) {
            if (message.signature() != Signature.AUDIT) {
                strays.add(message);
            }
        }
        return strays;
    }

    private boolean isAnyMissing(long[][] claimed) {
        for (int node = 0; node < claimed.length; node++) {
            if (missing(node, claimed[node]) > 0) {
                return true;
            }
        }
        return false;
    }

    private long missing(int node, long[] claimed) {
        long[] received = engine.receivedFrom(node);
        long missing = 0;
        for (int i = 0; i < claimed.length; i++) {
            missing += claimed[i] - received[i];
        }
        return missing;
    }

    private long[] finding(int node, long[] claimed, List<Unreceived> strays) {
        for (Unreceived stray : strays) {
            if (stray.node() == node) {
                return new long[] {
                    UNRECEIVED, stray.tag(), stray.bytes(), stray.type().ordinal(), stray.signature()
                };
            }
        }
        long[] finding = new long[WORDS];
        finding[AMOUNT] = missing(node, claimed);
        finding[FINDING] = finding[AMOUNT] > 0 ? MISSING : NOTHING;
        long[] received = engine.receivedFrom(node);
        for (int type = 0; finding[AMOUNT] == 0 && type < Engine.TALLY_LENGTH - 1; type++) {
            if (claimed[type] != received[type]) {
                finding[FINDING] = MISTYPED;
                finding[claimed[type] > received[type] ? SENT_TYPE : DETAIL] = type;
            }
        }
        return finding;
    }

    private String explain(int self, int receiver, long[] finding) {
        ElementType type = ElementType.at((int) finding[SENT_TYPE]);
        String findLine = " Run with --check to find the line.";
        if (finding[FINDING] == MISTYPED) {
            return "rank " + self + " sent " + type + "s that rank " + receiver + " received as "
                    + ElementType.at((int) finding[DETAIL]) + "s. Receive into the same type." + findLine;
        }
        if (finding[FINDING] == MISSING) {
            return finding[AMOUNT] + " of the messages from rank " + self + " to rank " + receiver
                    + " were never received. Receive every message before closing its communicator." + findLine;
        }
        if (finding[DETAIL] > 0) {
            return "rank " + self + " called " + Signature.describe(finding[DETAIL]) + ", but rank " + receiver
                    + " never made the matching call." + firstAt(finding[DETAIL], "call") + Signature.ADVICE;
        }
        return "rank " + self + " sent " + Endpoint.describe(finding[AMOUNT], type) + " with tag "
                + finding[MESSAGE_TAG] + " to rank " + receiver + ", and the message was never received."
                + firstAt(CallSites.keyOfSend(receiver, finding[MESSAGE_TAG]), "send")
                + " Give every send a receive with its source and tag.";
    }

    private String firstAt(long key, String what) {
        String line = sites.line(key);
        return line == null ? "" : " The first such " + what + " was at " + line + ".";
    }

    /** Straight from each rank to each, so that on the local engine all earlier messages have arrived by then. */
    private long[][] exchange(Context world, long[][] outgoing) {
        long[][] incoming = new long[outgoing.length][outgoing[0].length];
        Unfinished unfinished = new Unfinished(new ConcurrentLinkedQueue<>());
        for (int node = 0; node < outgoing.length; node++) {
            unfinished.start(world, over(incoming[node]).from(node, TAG));
            unfinished.start(world, over(outgoing[node]).to(node, TAG, SendMode.STANDARD));
        }
        waiter.await(unfinished);
        return incoming;
    }

    private static Transfer over(long[] words) {
        Transfer transfer = Span.of(words).describe(new Transfer(), 0, words.length);
        transfer.signature = Signature.AUDIT;
        transfer.tallied = false;
        return transfer;
    }

    private record Unfinished(Queue<Transfer> transfers) implements Awaited {
        void start(Context world, Transfer transfer) {
            world.start(transfer);
            transfers.add(transfer);
        }

        @Override
        public boolean isDone() {
            while (!transfers.isEmpty() && transfers.element().isDone()) {
                transfers.remove();
            }
            return transfers.isEmpty();
        }

        @Override
        public String describe() {
            return "the other ranks to finish";
        }
    }
}
