package dev.weft.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which threads keep a job from being called deadlocked. */
class ThreadSurveyTest {
    private final Set<Thread> older = ThreadSurvey.all().stream()
            .filter(thread -> !thread.getName().matches("ForkJoinPool.*|process reaper.*"))
            .collect(Collectors.toSet());
    private final CountDownLatch end = new CountDownLatch(1);

    @AfterEach
    void releaseThreads() {
        end.countDown();
    }

    private boolean looksStuck() {
        return ThreadSurvey.parked(thread -> older.contains(thread) || thread.equals(Thread.currentThread())) != null;
    }

    private void awaitStuck() throws InterruptedException {
        while (!looksStuck()) {
            Thread.sleep(10);
        }
    }

    private void assertNeverStuck(Thread.Builder builder, Callable<?> work) throws InterruptedException {
        awaitStuck();
        FutureTask<?> task = new FutureTask<>(work);
        Thread thread = builder.start(task);
        assertNeverStuck();
        end.countDown();
        thread.interrupt();
        thread.join();
    }

    private void assertNeverStuck() throws InterruptedException {
        for (int look = 0; look < 10; look++) {
            Thread.sleep(10);
            assertThat(looksStuck()).isFalse();
        }
    }

    private int compute() {
        while (end.getCount() > 0) {
            Thread.onSpinWait();
        }
        return 0;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThreadThatComputesCanGoOn(boolean virtual) throws InterruptedException {
        assertNeverStuck(virtual ? Thread.ofVirtual() : Thread.ofPlatform(), this::compute);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThreadThatSleepsCanGoOn(boolean virtual) throws InterruptedException {
        assertNeverStuck(virtual ? Thread.ofVirtual() : Thread.ofPlatform(), () -> end.await(1, TimeUnit.HOURS));
    }

    @Test
    void aThreadThatReadsCanGoOn() throws IOException, InterruptedException {
        Pipe pipe = Pipe.open();
        try (Pipe.SinkChannel _ = pipe.sink()) {
            assertNeverStuck(Thread.ofPlatform(), () -> pipe.source().read(ByteBuffer.allocate(1)));
        }
    }

    @Test
    void aScheduledTaskWillRun() throws InterruptedException {
        awaitStuck();
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        var _ = timer.schedule(() -> {}, 1, TimeUnit.HOURS);
        assertNeverStuck();
        timer.shutdownNow();
    }

    @Test
    void aLatchAndAnIdlePoolNeedAnotherThread() throws Exception {
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            Future<?> waiting = pool.submit(() -> {
                end.await();
                return 0;
            });
            pool.submit(() -> {}).get();
            awaitStuck();
            assertThat(waiting).isNotDone();
            end.countDown();
        }
    }
}
