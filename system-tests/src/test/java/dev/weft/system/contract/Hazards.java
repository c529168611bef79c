package dev.weft.system.contract;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.weft.Weft;
import dev.weft.engine.Kernel;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Programs for what users of other MPI bindings have reported. The argument names one. */
public final class Hazards {
    @SuppressWarnings("FieldCanBeFinal") // the compiler must not know what it holds
    private static int[][] rows = {{1}, null};

    private Hazards() {}

    public static void main(String[] arguments) {
        Weft.spmd(world -> {
            Object result = switch (arguments[0]) {
                case "signals" -> signals(world);
                case "huge" -> huge(world);
                case "flood" -> flood(world);
                case "throw" -> failBesideALiveThread(world);
                case "socket" -> holdersOfTheLaunchersSocket();
                case "board" ->
                    PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(Path.of(System.getProperty("weft.board"))));
                default -> world.size();
            };
            if (world.rank() == 0) {
                System.out.println(result);
            }
        });
    }

    /** Compiled code finds a null by SIGSEGV, which some MPI libraries would take for themselves. */
    private static String signals(Communicator world) {
        int[] caught = {0};
        for (int round = 0; round < 3; round++) {
            int sum = 0;
            for (int i = 0; i < 300_000; i++) {
                sum += first(rows[0]);
            }
            try {
                sum += first(rows[1]);
            } catch (NullPointerException expected) {
                caught[0] += sum / 300_000;
            }
            System.gc();
            world.barrier();
        }
        world.allreduce(Span.of(caught), Op.SUM);
        return caught[0] + " caught";
    }

    private static int first(int[] row) {
        return row[0];
    }

    /** More bytes than an int counts. The sender touches few of its pages, so it needs little memory. */
    private static String huge(Communicator world) {
        long bytes = (2L << 30) + 1001;
        long stride = 50_000_017;
        MemorySegment memory = MEMORY.asSlice(Kernel.reserve(bytes), bytes);
        Kernel.preferHugePages(memory.address(), bytes);
        if (world.rank() == 1) {
            LongStream.iterate(bytes - 1, at -> at >= 0, at -> at - stride)
                    .forEach(at -> memory.set(JAVA_BYTE, at, (byte) (at | 1)));
            world.send(Span.of(memory, JAVA_BYTE), 0, 0);
            return "";
        }
        long count = world.recv(Span.of(memory, JAVA_BYTE), 1, 0).count();
        boolean whole = LongStream.iterate(bytes - 1, at -> at >= 0, at -> at - stride)
                .allMatch(at -> memory.get(JAVA_BYTE, at) == (byte) (at | 1));
        return count + (whole ? " whole" : " damaged");
    }

    /** The receiver drives its engine but takes nothing, until the sender finds itself held back. */
    private static String flood(Communicator world) {
        int most = 400_000;
        Span small = Span.of(new byte[200]);
        int[] sent = {0};
        if (world.rank() == 1) {
            Request held = null;
            while (held == null && sent[0] < most) {
                Request send = world.isend(small, 0, 0);
                sent[0]++;
                double deadline = world.wtime() + 0.5;
                while (!send.test() && held == null) {
                    held = world.wtime() > deadline ? send : null;
                }
            }
            world.send(Span.of(sent), 0, 1);
            Optional.ofNullable(held).ifPresent(Request::await);
            return "";
        }
        Request total = world.irecv(Span.of(sent), 1, 1);
        while (!total.test()) {
            Thread.onSpinWait();
        }
        IntStream.range(0, sent[0]).forEach(_ -> world.recv(small, 1, 0));
        return sent[0] < 150_000 ? "held back" : "not held back after " + sent[0];
    }

    private static long holdersOfTheLaunchersSocket() {
        return Stream.concat(
                        Stream.of(ProcessHandle.current()),
                        ProcessHandle.current().descendants())
                .filter(process -> Files.exists(Path.of("/proc/" + process.pid(), "fd", System.getenv("PMI_FD"))))
                .count();
    }

    private static String failBesideALiveThread(Communicator world) {
        Thread.ofPlatform().daemon(false).start(new CompletableFuture<>()::join);
        System.out.println(ProcessHandle.current().pid());
        world.barrier();
        if (world.rank() == 1) {
            throw new IllegalStateException("rank 1 gives up");
        }
        world.barrier();
        return "";
    }
}
