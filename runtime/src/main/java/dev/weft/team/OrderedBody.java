package dev.weft.team;

/** The parallel part of an iteration, which returns the part that must run in order. */
@FunctionalInterface
public interface OrderedBody {
    Action run(long i) throws Exception;
}
