package dev.weft.apps.mri;

import dev.weft.common.Progress;

/** One thread's part in applying an operator, the same in both styles. Task t is term t % terms of image t / terms. */
final class Worker {
    /** What the style provides. */
    interface Exchange {
        /** The next task of the workpile, or any number past the last. */
        int takeTask();

        /** An image's input, which must stay as it is until the next call. */
        float[] input(int image);

        /** Adds a sum of terms, which is all of them if it is whole, to the result. The array is used again. */
        void deliver(int image, float[] sum, boolean whole);

        default void afterTask() {}
    }

    private final Model model;
    private final int id;
    private final int workers;
    private final long expectedPasses;
    private final Progress progress;
    private final Summation summation;
    private long passes;

    Worker(Model model, int id, int workers) {
        this.model = model;
        this.id = id;
        this.workers = workers;
        expectedPasses = 1 + 2L * model.options().iterations();
        progress = new Progress("deblurring", id == 0 ? expectedPasses * model.tasks() : 0);
        summation = model.options().method() == Method.EXACT ? new ExactSum(model) : new GriddedSum(model);
    }

    Model model() {
        return model;
    }

    /** Where a worker's share starts under the static mapping. */
    static int firstTask(Model model, int worker, int workers) {
        return (int) Math.ceilDiv((long) model.tasks() * worker, workers);
    }

    void run(Direction direction, Exchange exchange) {
        float[] sum = new float[direction.outputLength(model)];
        Mapping mapping = model.options().mapping();
        int end = mapping == Mapping.STATIC ? firstTask(model, id + 1, workers) : model.tasks();
        int task = switch (mapping) {
            case ONE_TO_ONE -> id < model.terms() ? id : end;
            case WORKPILE -> exchange.takeTask();
            case STATIC -> firstTask(model, id, workers);
        };
        while (task < end) {
            int image = task / model.terms();
            summation.begin(direction, image / model.coils(), exchange.input(image));
            int added = 0;
            for (; task < end && task / model.terms() == image; task = taskAfter(task, exchange), added++) {
                summation.add(task % model.terms());
                exchange.afterTask();
                if (passes < expectedPasses) {
                    progress.reach(passes * model.tasks() + (task + 1L) * model.tasks() / end);
                }
            }
            summation.finish(sum);
            exchange.deliver(image, sum, added == model.terms());
        }
        if (++passes == expectedPasses) {
            progress.reach(passes * model.tasks());
            progress.close();
        }
    }

    private int taskAfter(int task, Exchange exchange) {
        int term = task % model.terms();
        return switch (model.options().mapping()) {
            case ONE_TO_ONE -> term + workers < model.terms() ? task + workers : task - term + model.terms() + id;
            case WORKPILE -> exchange.takeTask();
            case STATIC -> task + 1;
        };
    }
}
