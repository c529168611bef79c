package dev.weft.study.bench;

import dev.weft.BadInputException;
import dev.weft.engine.Collective;
import dev.weft.message.Communicator;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the things that {@code weft bench} times: ping-pong, bandwidth, message rate, or a collective. */
public final class Benchmark {
    /** One way, between ranks 0 and 1. */
    public static final Benchmark PINGPONG = new Benchmark("pingpong", null);
    /** A stream from rank 0 to rank 1. */
    public static final Benchmark BANDWIDTH = new Benchmark("bandwidth", null);
    /** A stream from every even rank to the next. */
    public static final Benchmark RATE = new Benchmark("rate", null);

    public static final List<Benchmark> ALL = Stream.concat(
                    Stream.of(PINGPONG, BANDWIDTH, RATE),
                    Arrays.stream(Collective.values()).map(kind -> new Benchmark(kind.toString(), kind)))
            .toList();

    private static final long LARGEST_ARRAY_BYTES = 1 << 30;

    private final String name;
    private final @Nullable Collective kind;

    private Benchmark(String name, @Nullable Collective kind) {
        this.name = name;
        this.kind = kind;
    }

    /** In any letter case, with or without hyphens and underscores. */
    public static Benchmark named(String name) {
        return ALL.stream()
                .filter(each ->
                        each.name.replace("_", "").equalsIgnoreCase(name.strip().replaceAll("[-_]", "")))
                .findFirst()
                .orElseThrow(() -> new BadInputException("no benchmark is named '" + name + "'; there are " + ALL));
    }

    public static Benchmark of(Collective kind) {
        return named(kind.toString());
    }

    public Optional<Collective> collective() {
        return Optional.ofNullable(kind);
    }

    /** The sizes that it runs for those wanted: a collective takes whole doubles, and a barrier none. */
    public List<Long> sizes(List<Long> wanted) {
        return wanted.stream()
                .map(bytes -> kind == null
                        ? bytes
                        : kind == Collective.BARRIER ? 0 : Math.ceilDiv(bytes, Double.BYTES) * Double.BYTES)
                .distinct()
                .sorted()
                .toList();
    }

    /** Refuses a job that it cannot run on, or a size that it cannot hold. */
    public void require(int ranks, long bytes) {
        if (ranks < 2) {
            throw new BadInputException(name + " needs at least 2 ranks; add -n 2");
        }
        long largest = LARGEST_ARRAY_BYTES / (kind == null ? 2 : ranks);
        if (bytes > largest) {
            throw new BadInputException(
                    name + " on " + ranks + " ranks takes sizes up to " + largest + " bytes, not " + bytes);
        }
    }

    /** How many of its operations are under way at once. */
    public int streams(int ranks) {
        return this == RATE ? ranks / 2 : 1;
    }

    /** {@code bytes} is a message, the vector of a broadcast or a reduction, or one rank's block. */
    public Workload workload(Communicator ranks, long bytes, Payload payload) {
        return workloads(List.of(ranks), bytes, payload).getFirst();
    }

    /** One workload for each form of a communicator, such as {@code world.with(algorithm)}. A collective's all share their arrays. */
    public List<Workload> workloads(List<Communicator> forms, long bytes, Payload payload) {
        int ranks = forms.getFirst().size();
        require(ranks, bytes);
        Function<Communicator, Workload> maker;
        if (kind == null) {
            maker = form -> this == PINGPONG
                    ? new PingPong(form, (int) bytes)
                    : new Streaming(form, (int) bytes, streams(ranks), payload);
        } else if (kind == Collective.BARRIER) {
            maker = BarrierWorkload::new;
        } else {
            maker = new CollectiveWorkload(kind, forms.getFirst(), (int) Math.ceilDiv(bytes, Double.BYTES), payload)
                    ::on;
        }
        return forms.stream().map(maker).toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
