package dev.weft.apps.mri;

import dev.weft.message.Communicator;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The operator with messages: every rank is a worker. Rank 0 makes the operator while the others call {@link #serve}.
 * It sends the inputs out, and between its own tasks it deals from the workpile and adds up the sums that come back.
 */
public final class MessageOperator extends Operator {
    private static final int ROOT = 0;
    private static final int STOP = -1;

    // Tags. Each note to the root is one int: the image whose sum follows, or one of the two values below.
    private static final int NOTE = 0;
    private static final int VALUES = 1;
    private static final int TASK = 2;
    private static final int WANTS_TASK = -1;
    private static final int FINISHED = -2;

    private final Communicator ranks;
    private final Worker worker;
    private long bytes;
    private long nanosWaited;

    public MessageOperator(Communicator world, Model model) {
        super(model);
        ranks = world.dup();
        for (double[] part : model.pack()) {
            ranks.bcast(Span.of(part), ROOT);
            bytes += (ranks.size() - 1L) * part.length * Double.BYTES;
        }
        worker = new Worker(model, ROOT, ranks.size());
    }

    /** Works for rank 0's operator until that is closed. */
    public static void serve(Communicator world) {
        try (Communicator ranks = world.dup()) {
            Model model = Model.unpack(part -> ranks.bcast(Span.of(part), ROOT));
            Worker worker = new Worker(model, ranks.rank(), ranks.size());
            for (int order = order(ranks, STOP); order != STOP; order = order(ranks, STOP)) {
                Direction direction = Direction.values()[order];
                worker.run(direction, new Remote(ranks, model, direction));
                note(ranks, FINISHED);
            }
        }
    }

    /** The bytes of all messages so far. */
    public long bytesSent() {
        return bytes;
    }

    /** How long rank 0 has waited for the others after its own last task. */
    public double secondsWaited() {
        return nanosWaited / 1e9;
    }

    private static int order(Communicator ranks, int rootsOrder) {
        int[] order = {rootsOrder};
        ranks.bcast(Span.of(order), ROOT);
        return order[0];
    }

    private static void note(Communicator ranks, int value) {
        ranks.send(Span.of(new int[] {value}), ROOT, NOTE);
    }

    /** The images of a rank's static share. */
    private static int[] share(Model model, int rank, int size) {
        int from = Worker.firstTask(model.tasks(), rank, size);
        int to = Worker.firstTask(model.tasks(), rank + 1, size);
        return from == to
                ? new int[0]
                : IntStream.rangeClosed(from / model.terms(), (to - 1) / model.terms())
                        .toArray();
    }

    @Override
    float[][] apply(Direction direction, float[][] inputs) {
        order(ranks, direction.ordinal());
        long inputBytes = (long) direction.inputLength(model()) * Float.BYTES;
        if (model().options().mapping() == Mapping.STATIC) {
            for (int rank = 1; rank < ranks.size(); rank++) {
                for (int image : share(model(), rank, ranks.size())) {
                    ranks.send(Span.of(inputs[image]), rank, VALUES);
                    bytes += inputBytes;
                }
            }
        } else {
            Stream.of(inputs).forEachOrdered(input -> ranks.bcast(Span.of(input), ROOT));
            bytes += (ranks.size() - 1L) * inputs.length * inputBytes;
        }
        Root root = new Root(inputs, direction.outputLength(model()));
        worker.run(direction, root);
        long idleSince = System.nanoTime();
        while (root.working > 0) {
            root.answer();
        }
        nanosWaited += System.nanoTime() - idleSince;
        return root.outputs;
    }

    @Override
    public void close() {
        order(ranks, STOP);
        ranks.close();
    }

    private final class Root implements Worker.Exchange {
        private final float[][] inputs;
        private final float[][] outputs;
        private final float[] arrived;
        private int working = ranks.size() - 1;
        private int nextTask;

        Root(float[][] inputs, int outputLength) {
            this.inputs = inputs;
            outputs = new float[inputs.length][];
            arrived = new float[outputLength];
        }

        @Override
        public int takeTask() {
            return nextTask++;
        }

        @Override
        public float[] input(int image) {
            return inputs[image];
        }

        @Override
        public void deliver(int image, float[] sum, boolean whole) {
            if (outputs[image] == null) {
                outputs[image] = sum.clone();
            } else {
                Floats.addScaled(outputs[image], 1, sum);
            }
        }

        @Override
        public void afterTask() {
            while (working > 0 && ranks.iprobe(Communicator.ANY_SOURCE, NOTE).isPresent()) {
                answer();
            }
        }

        void answer() {
            int[] note = new int[1];
            int rank = ranks.recv(Span.of(note), Communicator.ANY_SOURCE, NOTE).source();
            bytes += Integer.BYTES;
            switch (note[0]) {
                case FINISHED -> working--;
                case WANTS_TASK -> {
                    ranks.send(Span.of(new int[] {takeTask()}), rank, TASK);
                    bytes += Integer.BYTES;
                }
                default -> {
                    ranks.recv(Span.of(arrived), rank, VALUES);
                    bytes += (long) arrived.length * Float.BYTES;
                    deliver(note[0], arrived, false);
                }
            }
        }
    }

    private static final class Remote implements Worker.Exchange {
        private final Communicator ranks;
        private final int tasks;
        private final float[][] inputs;
        private final int[] promised = new int[1];
        private @Nullable Request promise;

        /** Receives the inputs. */
        Remote(Communicator ranks, Model model, Direction direction) {
            this.ranks = ranks;
            tasks = model.tasks();
            inputs = new float[model.images()][];
            if (model.options().mapping() == Mapping.STATIC) {
                for (int image : share(model, ranks.rank(), ranks.size())) {
                    inputs[image] = new float[direction.inputLength(model)];
                    ranks.recv(Span.of(inputs[image]), ROOT, VALUES);
                }
            } else {
                for (int image = 0; image < inputs.length; image++) {
                    inputs[image] = new float[direction.inputLength(model)];
                    ranks.bcast(Span.of(inputs[image]), ROOT);
                }
            }
        }

        /** Asks one task ahead, because the root answers only between its own. */
        @Override
        public int takeTask() {
            (promise != null ? promise : askForTask()).await();
            int task = promised[0];
            promise = task < tasks ? askForTask() : null;
            return task;
        }

        private Request askForTask() {
            Request answer = ranks.irecv(Span.of(promised), ROOT, TASK);
            note(ranks, WANTS_TASK);
            return answer;
        }

        @Override
        public float[] input(int image) {
            return inputs[image];
        }

        @Override
        public void deliver(int image, float[] sum, boolean whole) {
            note(ranks, image);
            ranks.send(Span.of(sum), ROOT, VALUES);
        }
    }
}
