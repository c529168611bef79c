package dev.weft.message;

/** A send or a receive that is set up once and started many times. Until it is started, it counts as complete. */
public sealed interface PersistentRequest extends Request permits Posting {
    /** Starts it again. The program must have seen the last run complete. */
    void start();

    static void startAll(PersistentRequest... requests) {
        for (PersistentRequest request : requests) {
            request.start();
        }
    }
}
