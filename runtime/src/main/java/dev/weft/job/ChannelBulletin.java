package dev.weft.job;

import dev.weft.engine.SideChannel;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Statuses over MPI. Every node reports to node 0, which judges, and shows in return that it is alive. When all have
 * finished, node 0 says goodbye and each answers, so that the library is left holding no note.
 */
final class ChannelBulletin implements Bulletin {
    private static final byte STATUS = 0;
    private static final byte GOODBYE = 1;
    static final byte CLOCK = 2;
    private static final byte OFFSET = 3;
    private static final int CLOCK_READINGS = 20;

    private final SideChannel channel;
    private final int self;
    private final Optional<Duration> longestSilence;
    private final @Nullable NodeStatus[] latest;
    // In this node's own ticks, so that a job which is suspended as a whole blames nobody.
    private final long[] silentTicks;
    private boolean saidGoodbye;
    private int goodbyes;

    ChannelBulletin(SideChannel channel, int self, int nodes, Optional<Duration> longestSilence) {
        this.channel = channel;
        this.self = self;
        this.longestSilence = longestSilence;
        latest = new NodeStatus[nodes];
        silentTicks = new long[nodes];
    }

    /** Collective, before anything else: what to add to this node's clock to get node 0's. */
    long alignClocks() {
        if (self == 0) {
            for (int node = 1; node < latest.length; node++) {
                channel.post(node, note(OFFSET, offsetOf(node)));
            }
            return 0;
        }
        ByteBuffer note = awaitClockNote();
        for (; note.get(0) == CLOCK; note = awaitClockNote()) {
            channel.post(0, note(CLOCK, System.nanoTime()));
        }
        return note.getLong(1);
    }

    /** The other node reads its clock between two readings of this one. Nodes of one host share a clock. */
    private long offsetOf(int node) {
        long least = Long.MIN_VALUE;
        long most = Long.MAX_VALUE;
        for (int reading = 0; reading < CLOCK_READINGS; reading++) {
            long before = System.nanoTime();
            channel.post(node, note(CLOCK, 0));
            long theirs = awaitClockNote().getLong(1);
            least = Math.max(least, before - theirs);
            most = Math.min(most, System.nanoTime() - theirs);
        }
        return least <= 0 && most >= 0 ? 0 : least + (most - least) / 2;
    }

    /** A status that comes meanwhile is dropped; another will follow. */
    private ByteBuffer awaitClockNote() {
        while (true) {
            byte[] note = channel.take();
            if (note != null && note[0] != STATUS) {
                return ByteBuffer.wrap(note);
            }
            Thread.yield();
        }
    }

    private static byte[] note(byte kind, long value) {
        return ByteBuffer.allocate(9).put(kind).putLong(value).array();
    }

    @Override
    public void publish(NodeStatus own) {
        latest[self] = own;
        if (!saidGoodbye) {
            byte[] status = own.encode();
            tellPeers(ByteBuffer.allocate(1 + status.length)
                    .put(STATUS)
                    .put(status)
                    .array());
        }
        receive();
    }

    private void tellPeers(byte[] note) {
        for (int node = 0; node < latest.length; node++) {
            if (isPeer(node)) {
                channel.post(node, note);
            }
        }
    }

    private boolean isPeer(int node) {
        return (self == 0) != (node == 0);
    }

    private void receive() {
        for (byte[] note = channel.take(); note != null; note = channel.take()) {
            if (note[0] == GOODBYE) {
                goodbyes++;
            } else {
                NodeStatus status = NodeStatus.decode(ByteBuffer.wrap(note, 1, note.length - 1));
                latest[status.node()] = status;
                silentTicks[status.node()] = 0;
            }
        }
    }

    @Override
    public List<NodeStatus> all() {
        List<NodeStatus> known = new ArrayList<>();
        for (NodeStatus status : latest) {
            if (status == null || self != 0) {
                return List.of();
            }
            known.add(status);
        }
        return List.copyOf(known);
    }

    @Override
    public @Nullable String silence() {
        for (int node = 0; node < latest.length && longestSilence.isPresent(); node++) {
            if (isPeer(node) && ++silentTicks[node] > longestSilence.get().dividedBy(Observer.TICK) + 1) {
                NodeStatus last = latest[node];
                return (last == null ? "node " + node : "the host " + last.host() + " (node " + node + ")")
                        + " has been silent for " + Settings.show(longestSilence.get())
                        + ". Check that it is up and that the network reaches it; --silence allows longer.";
            }
        }
        return null;
    }

    @Override
    public boolean mayLeave() {
        receive();
        if (!saidGoodbye && (self == 0 ? haveAllFinished() : goodbyes > 0)) {
            saidGoodbye = true;
            tellPeers(new byte[] {GOODBYE});
            receive();
        }
        return saidGoodbye && goodbyes >= (self == 0 ? latest.length - 1 : 1);
    }

    private boolean haveAllFinished() {
        for (NodeStatus status : latest) {
            if (status == null || !status.finished()) {
                return false;
            }
        }
        return true;
    }
}
