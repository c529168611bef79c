package dev.weft.trace;

/** Watches a job's events as they happen. */
@FunctionalInterface
public interface TraceListener {
    /** Called on the event's own thread, perhaps inside the runtime's locks: be quick and thread-safe, and do not call Weft. */
    void on(Event event);
}
