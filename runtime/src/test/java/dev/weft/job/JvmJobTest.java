package dev.weft.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.DeadlockException;
import dev.weft.Weft;
import dev.weft.message.Span;
import dev.weft.trace.Event;
import dev.weft.trace.EventKind;
import java.io.IOException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class JvmJobTest {
    @Test
    void aRankWhoseOwnThreadSleepsIsNoDeadlock() {
        int[] received = new int[1];
        Weft.local(2).spmd(world -> {
            if (world.rank() == 0) {
                Executor later = CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS);
                CompletableFuture.runAsync(() -> world.send(Span.of(new int[] {7}), 1, 0), later)
                        .join();
            } else {
                world.recv(Span.of(received), 0, 0);
            }
        });
        assertThat(received).containsExactly(7);
    }

    @Test
    void plainJavaFindsADeadlockToo() {
        assertThatThrownBy(() -> Weft.spmd(world -> world.recv(Span.of(new int[1]), 0, 3)))
                .hasCauseInstanceOf(DeadlockException.class)
                .message()
                .containsPattern("JvmJobTest.java:\\d+ is waiting for a receive from rank 0 with tag 3");
    }

    @Test
    void openHooksRunOnEveryRankBeforeTheCallReturns() {
        Queue<String> saved = new ConcurrentLinkedQueue<>();
        assertThatThrownBy(() -> Weft.local(2).spmd(world -> {
                    Weft.onAbort(() -> saved.add("rank " + world.rank()));
                    Weft.onAbort(() -> saved.add("closed")).close();
                    world.barrier();
                    if (world.rank() == 1) {
                        throw new IOException("disk full");
                    }
                    world.barrier();
                }))
                .message()
                .matches("node 1 failed at JvmJobTest.java:\\d+: java.io.IOException: disk full");
        assertThat(saved).containsExactlyInAnyOrder("rank 0", "rank 1");
    }

    @Test
    void noHookRunsAfterAGoodJob() {
        AtomicInteger runs = new AtomicInteger();
        Weft.local(2).spmd(_ -> Weft.onAbort(runs::incrementAndGet));
        assertThat(runs).hasValue(0);
    }

    @Test
    void aTimeoutSaysWhatEachThreadDid() {
        assertThatThrownBy(() -> Weft.local(2).timeout(Duration.ofMillis(500)).spmd(world -> {
                    Thread.sleep(60_000L * world.rank());
                    world.barrier();
                }))
                .hasCauseInstanceOf(TimeoutException.class)
                .message()
                .startsWith("the job timed out after 0.5 s")
                .containsPattern("node 1 \\(weft-node-1\\) at JvmJobTest.java:\\d+ is sleeping");
    }

    @Test
    void aListenerSeesPhasesAndMessages() {
        Queue<Event> events = new ConcurrentLinkedQueue<>();
        Weft.local(2).listener(events::add).spmd(world -> {
            try (var _ = Weft.phase("exchange")) {
                world.sendrecv(Span.of(new int[3]), 1 - world.rank(), Span.of(new int[3]), 1 - world.rank(), 5);
            }
        });
        assertThat(events)
                .filteredOn(event -> event.kind() == EventKind.PHASE)
                .extracting(event -> event.name() + " " + event.node())
                .containsExactlyInAnyOrder("exchange 0", "exchange 1");
        assertThat(events)
                .filteredOn(event -> event.kind() == EventKind.SEND && event.key() == 5)
                .extracting(event -> event.node() + ">" + event.peer() + " " + event.amount())
                .containsExactlyInAnyOrder("0>1 12", "1>0 12");
    }
}
