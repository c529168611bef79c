import dev.weft.Weft;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Arrays;

/** The conveniences of messages on two ranks, each beside plain calls. The arguments are a label and lengths. */
public class Messages {
    private record Sample(String name, double[] values) implements Serializable {}

    private static final int STRIDE = 24;

    public static void main(String[] arguments) {
        Weft.spmd(world -> {
            Contest contest = new Contest(arguments[0], world.rank() == 0, mine -> {
                long[] word = {mine};
                world.allreduce(Span.of(word), Op.MAX);
                return word[0];
            });
            for (String length : Arrays.asList(arguments).subList(1, arguments.length)) {
                exchanges(world, contest, Integer.parseInt(length));
                column(world, contest, Integer.parseInt(length));
                objects(world, contest, Integer.parseInt(length));
            }
        });
    }

    private static double[] ones(int n) {
        double[] ones = new double[n];
        Arrays.fill(ones, 1);
        return ones;
    }

    private static void exchanges(Communicator world, Contest contest, int n) throws Exception {
        int other = 1 - world.rank();
        double[] got = new double[n];
        Span data = Span.of(ones(n));
        Span into = Span.of(got);
        Contest.Work sendrecv = () -> world.sendrecv(data, other, into, other, 0);
        contest.run(
                "isend and irecv of " + n + " doubles",
                () -> Request.awaitAll(world.irecv(into, other, 0), world.isend(data, other, 0)),
                "sendrecv",
                sendrecv);
        int[] counts = other == 1 ? new int[] {0, n} : new int[] {n, 0};
        contest.run(
                "alltoallv of " + n + " doubles",
                () -> world.alltoallv(data, counts, into, counts),
                "sendrecv",
                sendrecv);
        contest.run(
                "iallreduce of " + n + " doubles",
                () -> world.iallreduce(into, Op.MAX).await(),
                "allreduce",
                () -> world.allreduce(into, Op.MAX));
        Contest.check(Arrays.stream(got).sum(), n);
    }

    private static void column(Communicator world, Contest contest, int n) throws Exception {
        int other = 1 - world.rank();
        double[] grid = ones(n * STRIDE);
        double[] ghost = new double[grid.length];
        double[] out = new double[n];
        double[] in = new double[n];
        contest.run(
                "a strided column of " + n + " doubles",
                () -> world.sendrecv(
                        Span.of(grid).strided(n, 1, STRIDE),
                        other,
                        Span.of(ghost).strided(n, 1, STRIDE),
                        other,
                        0),
                "packed by hand",
                () -> {
                    for (int i = 0; i < n; i++) {
                        out[i] = grid[i * STRIDE];
                    }
                    world.sendrecv(Span.of(out), other, Span.of(in), other, 0);
                    for (int i = 0; i < n; i++) {
                        ghost[i * STRIDE + 1] = in[i];
                    }
                });
        Contest.check(Arrays.stream(ghost).sum(), 2 * n);
    }

    private static void objects(Communicator world, Contest contest, int n) throws Exception {
        Sample sample = new Sample("ones", ones(n));
        contest.run(
                "allgatherObject of a record with " + n + " doubles",
                () -> Contest.check(world.allgatherObject(sample, Sample.class).get(1 - world.rank()).values[n - 1], 1),
                "serializing it, and reading two back",
                () -> {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                        out.writeObject(sample);
                    }
                    for (int rank = 0; rank < world.size(); rank++) {
                        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                        Contest.check(((Sample) copy).values[n - 1], 1);
                    }
                });
    }
}
