package dev.weft.team;

/** A block of code. */
@FunctionalInterface
public interface Action {
    void run() throws Exception;
}
