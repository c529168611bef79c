package dev.weft.apps.mri;

import dev.weft.common.Progress;

/** One thread's part in applying an operator, the same in both styles. It goes through a batch of images, whose task t is term t % terms of its image t / terms. */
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
    private final long expectedTasks;
    private final Progress progress;
    private final Summation summation;
    private long tasksBefore;

    Worker(Model model, int id, int workers) {
        this.model = model;
        this.id = id;
        this.workers = workers;
        expectedTasks = (1 + 2L * model.options().iterations()) * model.tasks();
        progress = new Progress("deblurring", id == 0 ? expectedTasks : 0);
        summation = model.options().method() == Method.EXACT ? new ExactSum(model) : new GriddedSum(model);
    }

    Model model() {
        return model;
    }

    /** Where a worker's share starts under the static mapping. */
    static int firstTask(int tasks, int worker, int workers) {
        return (int) Math.ceilDiv((long) tasks * worker, workers);
    }

    /** All images as one batch. */
    void run(Direction direction, Exchange exchange) {
        run(direction, 0, model.images(), exchange);
    }

    /** The exchange counts images from the batch's first. */
    void run(Direction direction, int firstImage, int images, Exchange exchange) {
        int tasks = images * model.terms();
        float[] sum = new float[direction.outputLength(model)];
        Mapping mapping = model.options().mapping();
        int end = mapping == Mapping.STATIC ? firstTask(tasks, id + 1, workers) : tasks;
        int task = switch (mapping) {
            case ONE_TO_ONE -> id < model.terms() ? id : end;
            case WORKPILE -> exchange.takeTask();
            case STATIC -> firstTask(tasks, id, workers);
        };
        while (task < end) {
            int image = task / model.terms();
            summation.begin(direction, (firstImage + image) / model.coils(), exchange.input(image));
            int added = 0;
            for (; task < end && task / model.terms() == image; task = taskAfter(task, exchange), added++) {
                summation.add(task % model.terms());
                exchange.afterTask();
                if (tasksBefore < expectedTasks) {
                    progress.reach(tasksBefore + (task + 1L) * tasks / end);
                }
            }
            summation.finish(sum);
            exchange.deliver(image, sum, added == model.terms());
        }
        tasksBefore += tasks;
        if (tasksBefore == expectedTasks) {
            progress.reach(expectedTasks);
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
