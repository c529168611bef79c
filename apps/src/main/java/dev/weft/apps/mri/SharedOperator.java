package dev.weft.apps.mri;

import dev.weft.memory.FloatView;
import dev.weft.memory.Layout;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedFloats;
import dev.weft.memory.SharedInts;
import dev.weft.team.Cluster;
import dev.weft.team.Team;
import dev.weft.team.ThreadPrivate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** The operator in shared memory: every thread of the team is a worker, and adds its sums to one shared result. */
public final class SharedOperator extends Operator {
    /** Signals and images move whole, so large pages save bookkeeping. */
    private static final int PAGE_BYTES = 64 << 10;

    private static final int LOCKS = 16;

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
        try (SharedFloats in = cluster.floats(
                        layout("input", inputLength * inputs.length).homedOn(0));
                SharedFloats out = cluster.floats(layout("result", (long) outputLength * inputs.length));
                SharedInts workpile = cluster.ints(Layout.of(1).named("workpile"))) {
            for (int image = 0; image < inputs.length; image++) {
                in.copyFrom(inputs[image], image * inputLength);
            }
            ThreadPrivate<Optional<Worker>> mine = workers;
            int way = direction.ordinal();
            cluster.parallel(team -> {
                Worker worker = mine.get().orElseThrow();
                Direction chosen = Direction.values()[way];
                worker.run(chosen, new Access(team, in, out, workpile, new float[chosen.inputLength(worker.model())]));
            });
            float[][] outputs = new float[inputs.length][outputLength];
            for (int image = 0; image < inputs.length; image++) {
                out.copyTo(outputs[image], (long) image * outputLength);
            }
            return outputs;
        }
    }

    private record Access(Team team, SharedFloats in, SharedFloats out, SharedInts workpile, float[] buffer)
            implements Worker.Exchange {
        @Override
        public int takeTask() {
            return workpile.getAndAdd(0, 1);
        }

        @Override
        public float[] input(int image) {
            in.copyTo(buffer, (long) image * buffer.length);
            return buffer;
        }

        @Override
        public void deliver(int image, float[] sum, boolean whole) {
            long at = (long) image * sum.length;
            if (whole) {
                out.copyFrom(sum, at);
                return;
            }
            team.critical("image " + image % LOCKS, () -> {
                try (FloatView total = out.write(at, sum.length)) {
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
