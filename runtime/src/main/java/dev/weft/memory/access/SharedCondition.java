package dev.weft.memory.access;

import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/** A condition of a {@link SharedLock}. Threads on any node may await it and signal it. */
public record SharedCondition(SharedLock lock, long id) implements Condition {
    @Override
    public void await() throws InterruptedException {
        sleep(Long.MAX_VALUE);
    }

    @Override
    public void awaitUninterruptibly() {
        lock.await(id, Long.MAX_VALUE, false);
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        sleep(nanos);
        return Math.max(nanos, 0) - (System.nanoTime() - start);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return sleep(unit.toNanos(time));
    }

    @Override
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        return sleep(TimeUnit.MILLISECONDS.toNanos(deadline.toInstant().toEpochMilli() - System.currentTimeMillis()));
    }

    private boolean sleep(long nanos) throws InterruptedException {
        boolean signalled = lock.await(id, nanos, true);
        if (!signalled && Thread.interrupted()) {
            throw new InterruptedException();
        }
        return signalled;
    }

    @Override
    public void signal() {
        lock.signal(id, 1);
    }

    @Override
    public void signalAll() {
        lock.signal(id, Integer.MAX_VALUE);
    }
}
