package dev.weft.engine;

/** Collectives that an engine runs itself. */
public interface LibraryCollectives {
    /**
     * One call, with the communicator's meaning of each argument. The transfers only describe its two buffers, which
     * are exactly as long as the call uses. A blocking call's may be used again, so that it allocates nothing.
     */
    final class Call {
        public final Transfer data = new Transfer();
        public final Transfer into = new Transfer();
        public Collective kind = Collective.BARRIER;
        public ElementType type = ElementType.BYTE;
        /** One rank's block. */
        public int count;

        public int[] counts = {};
        public int[] intoCounts = {};
        public int root;
        public Reduction reduction = Reduction.SUM;
    }

    /** Waits until the call is complete. One thread at a time. */
    void run(Call call, Waiter waiter);

    Awaited start(Call call);
}
