package dev.weft.trace;

/** A named part of a program, which ends when it is closed. Close it on the thread that began it. */
@FunctionalInterface
public interface Phase extends AutoCloseable {
    @Override
    void close();
}
