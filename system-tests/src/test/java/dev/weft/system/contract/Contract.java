package dev.weft.system.contract;

import dev.weft.Weft;
import dev.weft.message.Communicator;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What messages promise on every engine. A case is a static method that every rank calls with the world
 * communicator. As a program, it runs all cases in one job, and rank 0 prints the name of each that passed.
 */
public final class Contract {
    /** The cases are written for so many ranks. */
    public static final int RANKS = 3;

    /** More longs than any engine sends before the receive is posted. */
    static final int LARGE = 40_000;

    private Contract() {}

    public static List<Method> cases() {
        return Stream.of(
                        PointToPointCases.class,
                        RequestCases.class,
                        CollectiveCases.class,
                        CommunicatorCases.class,
                        BadInputCases.class)
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> !Modifier.isPrivate(method.getModifiers()) && !method.isSynthetic())
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }

    public static void run(Method method, Communicator world) throws IllegalAccessException {
        try {
            method.invoke(null, world);
            world.barrier();
        } catch (InvocationTargetException failed) {
            throw new AssertionError(method.getName() + " failed: " + failed.getCause(), failed.getCause());
        }
    }

    public static void main(String[] arguments) {
        Weft.spmd(world -> {
            for (Method method : cases()) {
                run(method, world);
                if (world.rank() == 0) {
                    System.out.println(method.getName());
                }
            }
        });
    }

    /** Values that tell their origin and their place. */
    static long[] pattern(int origin, int count) {
        return LongStream.range(0, count)
                .map(i -> 1_000_003L * (origin + 1) + i)
                .toArray();
    }

    static int next(Communicator ranks) {
        return (ranks.rank() + 1) % ranks.size();
    }

    static int previous(Communicator ranks) {
        return (ranks.rank() + ranks.size() - 1) % ranks.size();
    }
}
