package dev.weft.common;

import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error. It appears only once the work has lasted long enough to need one. */
public final class Progress implements AutoCloseable {
    private static final long PATIENCE_NANOS = 2_000_000_000L;
    private static final int COLUMNS = 79;

    private final String task;
    private final long total;
    private final long start = System.nanoTime();
    private @Nullable ProgressBar bar;

    /** A total of 0 shows nothing, which suits all ranks but one. */
    public Progress(String task, long total) {
        this.task = task;
        this.total = total;
    }

    public synchronized void reach(long done) {
        if (bar == null && total > 0 && System.nanoTime() - start > PATIENCE_NANOS) {
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(total)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, COLUMNS))
                    .startsFrom(done, Duration.ofNanos(System.nanoTime() - start))
                    .build();
        }
        if (bar != null) {
            bar.stepTo(done);
        }
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
