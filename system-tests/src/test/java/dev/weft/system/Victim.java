package dev.weft.system;

import dev.weft.Weft;
import dev.weft.memory.SharedLongs;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A program for the launcher's tests. Its arguments are what to do, and a folder in which each rank leaves its traces. */
public final class Victim {
    private Victim() {}

    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[1]);
        if (arguments[0].equals("absent")
                && "1".equals(System.getProperty("weft.rank", System.getenv("OMPI_COMM_WORLD_RANK")))) {
            return;
        }
        Weft.spmd(world -> {
            Weft.onAbort(() -> save(folder, world.rank()));
            Files.writeString(
                    folder.resolve("pid-" + world.rank()),
                    String.valueOf(ProcessHandle.current().pid()));
            world.barrier();
            act(arguments[0], world, folder);
        });
    }

    private static void save(Path folder, int rank) {
        try {
            Thread.sleep(100L * rank);
            Files.createFile(folder.resolve("saved-" + rank));
            System.err.println("saved rank " + rank);
        } catch (IOException | InterruptedException failure) {
            throw new AssertionError(failure);
        }
    }

    private static void act(String what, Communicator world, Path folder) throws Exception {
        if (world.rank() == 1) {
            Files.createFile(folder.resolve("running"));
        }
        switch (what) {
            case "work" -> work(world);
            case "throw-all" -> throw new IllegalStateException("broken on every rank");
            case "deadlock" -> receive(world, 1 - world.rank());
            case "deadlock-in-cluster" -> Weft.run(world, cluster -> receive(world, 1));
            case "chatter" -> Stream.generate(() -> "more").forEach(System.out::println);
            case "lines" -> {
                IntStream.range(0, 2000).forEach(_ -> printInPieces(world.rank()));
                IntStream.range(0, 20)
                        .forEach(_ ->
                                System.out.println(String.valueOf(world.rank()).repeat(70_000)));
            }
            case "input" ->
                System.out.println(world.rank() + " read "
                        + (world.rank() == 0 || System.in.available() > 0 ? System.in.readAllBytes().length : 0));
            case "hoard-in-local-job" ->
                Weft.local(1).timeout(Duration.ofSeconds(2)).spmd(_ -> {
                    Hoard.fillHeapAndRecover();
                    Thread.sleep(10_000);
                });
            case "none" -> {}
            case "heap" -> System.out.println(Runtime.getRuntime().maxMemory());
            default -> {
                if (world.rank() == 1) {
                    alone(what, world);
                } else if (what.equals("finish-before-barrier")) {
                    world.barrier();
                } else {
                    receive(world, 1);
                }
            }
        }
    }

    /** What rank 1 does while the others wait for it. */
    private static void alone(String what, Communicator world) throws Exception {
        switch (what) {
            case "throw" -> throw new IllegalStateException("broken on purpose");
            case "throw-on-thread" -> {
                Thread.ofPlatform().start(() -> List.of().getFirst());
                Thread.sleep(60_000);
            }
            case "throw-without-stack" ->
                throw new IllegalStateException("broken on purpose") {
                    @Override
                    public StackTraceElement[] getStackTrace() {
                        throw new NoClassDefFoundError("as after an initialiser has met a full heap");
                    }
                };
            case "exit" -> System.exit(0);
            case "hoard-in-body" -> Hoard.fillHeapUntilThrown();
            case "hoard" -> Hoard.fillHeap();
            case "hoard-on-threads" -> {
                IntStream.range(0, 3).forEach(_ -> Thread.ofPlatform().start(Hoard::fillHeap));
                Hoard.fillHeap();
            }
            case "hoard-regardless" -> {
                Thread.ofPlatform().start(Hoard::keepHeapFull);
                Hoard.fillHeap();
            }
            case "hoard-and-recover" -> {
                Hoard.fillHeapAndRecover();
                world.send(Span.of(new int[1]), 0, 7);
            }
            case "stubborn" -> {
                Weft.onAbort(() -> Stream.generate(() -> 1).forEach(LockSupport::parkNanos));
                throw new IllegalStateException("broken on purpose");
            }
            case "sleep" -> Thread.sleep(600_000);
            case "read" -> {
                Files.readAllBytes(Path.of(System.getProperty("pipe")));
                world.send(Span.of(new int[1]), 0, 7);
            }
            default -> {}
        }
    }

    private static void receive(Communicator world, int from) {
        world.recv(Span.of(new int[1]), from, 7);
    }

    private static void printInPieces(int rank) {
        for (int piece = 0; piece < 5; piece++) {
            System.out.print(rank);
            System.out.flush();
        }
        System.out.println();
    }

    /** Messages and shared memory, without end. */
    private static void work(Communicator world) {
        Weft.run(world, cluster -> {
            SharedLongs counts = cluster.longs(1 << 14);
            while (counts.get(0) >= 0) {
                try (var _ = Weft.phase("round")) {
                    cluster.parallel(team -> {
                        team.forEach(0, counts.length(), i -> counts.set(i, counts.get(i) + 1));
                        team.world().allreduce(Span.of(new double[1 << 12]), Op.SUM);
                    });
                }
            }
        });
    }
}
