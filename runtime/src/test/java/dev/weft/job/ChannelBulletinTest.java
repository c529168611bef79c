package dev.weft.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.SideChannel;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ChannelBulletinTest {
    private static final long SKEW = 5_000_000_000L;

    private final List<Queue<byte[]>> inboxes = List.of(new ConcurrentLinkedQueue<>(), new ConcurrentLinkedQueue<>());

    /** Node 1's clock reads {@code skew} ahead. */
    private ChannelBulletin node(int self, long skew) {
        return new ChannelBulletin(
                new SideChannel() {
                    @Override
                    public void post(int node, byte[] note) {
                        if (self == 1 && note[0] == ChannelBulletin.CLOCK) {
                            ByteBuffer.wrap(note).putLong(1, System.nanoTime() + skew);
                        }
                        inboxes.get(node).add(note);
                    }

                    @Override
                    public byte @Nullable [] take() {
                        return inboxes.get(self).poll();
                    }
                },
                self,
                2,
                Optional.empty());
    }

    private long offset(long skew) {
        CompletableFuture<Long> other =
                CompletableFuture.supplyAsync(node(1, skew)::alignClocks, Thread.ofPlatform()::start);
        assertThat(node(0, skew).alignClocks()).isZero();
        return other.join();
    }

    @Test
    void clocksAreAlignedToNodeZero() {
        assertThat(offset(0)).isZero();
        assertThat(offset(SKEW)).isBetween(-SKEW - SKEW / 100, -SKEW + SKEW / 100);
    }
}
