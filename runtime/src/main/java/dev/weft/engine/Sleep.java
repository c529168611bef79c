package dev.weft.engine;

/** One spell in which a thread waits and nothing moves. The deadlock detector compares them by identity. */
public final class Sleep {
    private final Awaited goal;
    private final boolean inLibrary;
    private volatile int looks;

    public Sleep(Awaited goal, boolean inLibrary) {
        this.goal = goal;
        this.inLibrary = inLibrary;
    }

    public Awaited goal() {
        return goal;
    }

    /** Only the sleeper calls it, each time that it has found nothing to do. */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    void looked() {
        looks = looks + 1;
    }

    public int looks() {
        return looks;
    }

    /** A thread inside a library's blocking call looks all the time, and cannot count that. */
    public boolean isInLibrary() {
        return inLibrary;
    }
}
