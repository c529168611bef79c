import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import dev.weft.Weft;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;

/** Weft, from a Java array, or with the argument "native" from a segment. */
class WeftServer extends Server {
    private final Communicator world;
    Span data = Span.EMPTY;

    WeftServer(Communicator world) {
        super(world.rank());
        this.world = world;
    }

    public static void main(String[] arguments) {
        Weft.spmd(world -> (arguments.length > 1 ? new OnSegment(world) : new WeftServer(world)).serve(arguments[0]));
    }

    @Override
    void prepare() {
        data = Span.of(array, 0, count);
    }

    @Override
    void send() {
        world.send(data, 1 - rank, 0);
    }

    @Override
    void receive() {
        world.recv(data, 1 - rank, 0);
    }

    @Override
    void barrier() {
        world.barrier();
    }

    @Override
    void allreduce() {
        world.allreduce(data, Op.SUM);
    }

    @Override
    double measure(String work, int repeats) throws Exception {
        return switch (work) {
            case "allocation" -> bytesPerCall(repeats);
            case "idle" -> percentOfCoreWhileWaiting();
            default -> super.measure(work, repeats);
        };
    }

    private double bytesPerCall(int repeats) throws Exception {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        super.measure("pingpong", repeats);
        super.measure("allreduce", repeats);
        super.measure("barrier", repeats);
        return (threads.getCurrentThreadAllocatedBytes() - before) / (4.0 * repeats);
    }

    private double percentOfCoreWhileWaiting() throws InterruptedException {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long used = system.getProcessCpuTime();
        long start = System.nanoTime();
        if (rank == 0) {
            receive();
        } else {
            Thread.sleep(1000);
            send();
        }
        return 100.0 * (system.getProcessCpuTime() - used) / (System.nanoTime() - start);
    }

    private static final class OnSegment extends WeftServer {
        private static final MemorySegment SEGMENT = Arena.global().allocate(8L * MOST_DOUBLES, 4096);

        OnSegment(Communicator world) {
            super(world);
        }

        @Override
        void prepare() {
            data = Span.of(SEGMENT.asSlice(0, 8L * count), JAVA_DOUBLE);
        }

        @Override
        double get(int k) {
            return SEGMENT.getAtIndex(JAVA_DOUBLE, k);
        }

        @Override
        void set(int k, double value) {
            SEGMENT.setAtIndex(JAVA_DOUBLE, k, value);
        }
    }
}
