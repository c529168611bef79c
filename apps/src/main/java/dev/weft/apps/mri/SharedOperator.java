package dev.weft.apps.mri;

import dev.weft.memory.FloatView;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedFloats;
import dev.weft.memory.SharedInts;
import dev.weft.team.Cluster;
import dev.weft.team.Team;
import dev.weft.team.TeamBody;
import dev.weft.team.ThreadPrivate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** The operator in shared memory: every thread of the team is a worker, and adds its sums to one shared result. */
public final class SharedOperator extends Operator {
    /** Signals and images move whole, so large pages save bookkeeping. */
    private static final int PAGE_BYTES = 64 << 10;

    private static final int LOCKS = 16;
    /** Images go through the shared arrays in batches of about this much for each thread, so that no node holds the scan twice. */
    private static final long BATCH_BYTES = 4 << 20;

    private final Cluster cluster;
    private final ThreadPrivate<Optional<Worker>> workers;

    public SharedOperator(Cluster cluster, Model model) {
        super(model);
        this.cluster = cluster;
        workers = cluster.threadPrivate(Optional::empty);
        List<double[]> parts = model.pack();
        try (SharedDoubles packed = cluster.doubles(
                layout("model", parts.stream().mapToLong(part -> part.length).sum())
                        .homedOn(0))) {
            long at = 0;
            for (double[] part : parts) {
                packed.copyFrom(part, at);
                at += part.length;
            }
            ThreadPrivate<Optional<Worker>> mine = workers;
            cluster.parallel(team -> mine.set(Optional.of(new Worker(unpack(packed), team.id(), team.size()))));
        }
    }

    private static Layout layout(String name, long length) {
        return Layout.of(length).pageBytes(PAGE_BYTES).named(name);
    }

    private static Model unpack(SharedDoubles packed) {
        AtomicLong at = new AtomicLong();
        return Model.unpack(part -> packed.copyTo(part, at.getAndAdd(part.length)));
    }

    @Override
    float[][] apply(Direction direction, float[][] inputs) {
        long inputLength = direction.inputLength(model());
        int outputLength = direction.outputLength(model());
        long perThread = Math.max(1, BATCH_BYTES / Float.BYTES / (inputLength + outputLength));
        int batch = (int) Math.min(inputs.length, perThread * cluster.teamSize());
        float[][] outputs = new float[inputs.length][];
        try (SharedFloats in =
                        cluster.floats(layout("input", inputLength * batch).homedOn(0));
                SharedFloats out = cluster.floats(layout("result", (long) outputLength * batch));
                SharedInts workpile = cluster.ints(Layout.of(1).named("workpile"));
                SharedInts begun = cluster.ints(Layout.of(inputs.length).named("sums begun"))) {
            for (int first = 0; first < inputs.length; first += batch) {
                int count = Math.min(batch, inputs.length - first);
                for (int image = 0; image < count; image++) {
                    in.copyFrom(inputs[first + image], image * inputLength);
                }
                workpile.set(0, 0);
                cluster.parallel(new Batch(workers, direction, first, count, in, out, workpile, begun));
                for (int image = 0; image < count; image++) {
                    outputs[first + image] = new float[outputLength];
                    out.copyTo(outputs[first + image], (long) image * outputLength);
                }
            }
        }
        return outputs;
    }

    /** @param begun for each image of the scan, 1 once a part of its sum is in {@code out} */
    private record Batch(
            ThreadPrivate<Optional<Worker>> workers,
            Direction direction,
            int first,
            int count,
            SharedFloats in,
            SharedFloats out,
            SharedInts workpile,
            SharedInts begun)
            implements TeamBody {
        @Override
        public void run(Team team) {
            Worker worker = workers.get().orElseThrow();
            worker.run(
                    direction, first, count, new Access(team, this, new float[direction.inputLength(worker.model())]));
        }
    }

    private record Access(Team team, Batch batch, float[] buffer) implements Worker.Exchange {
        @Override
        public int takeTask() {
            return batch.workpile.getAndAdd(0, 1);
        }

        @Override
        public float[] input(int image) {
            batch.in.copyTo(buffer, (long) image * buffer.length);
            return buffer;
        }

        @Override
        public void deliver(int image, float[] sum, boolean whole) {
            long at = (long) image * sum.length;
            if (whole) {
                batch.out.copyFrom(sum, at);
                return;
            }
            team.critical("image " + image % LOCKS, () -> {
                if (batch.begun.get(batch.first + image) == 0) {
                    batch.begun.set(batch.first + image, 1);
                    batch.out.copyFrom(sum, at);
                    return;
                }
                try (FloatView total = batch.out.write(at, sum.length)) {
                    for (int i = 0; i < sum.length; i++) {
                        total.set(i, total.get(i) + sum[i]);
                    }
                }
            });
        }
    }

    @Override
    public void close() {
        ThreadPrivate<Optional<Worker>> mine = workers;
        cluster.parallel(_ -> mine.set(Optional.empty()));
    }
}
