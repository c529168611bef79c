package dev.weft.apps.mri;

import java.util.stream.Stream;

/**
 * The scanner's encoding of images into signals, computed by all workers. There is one array for each coil of each
 * slice, with the real parts first and then the imaginary. In an image, y runs fastest.
 */
public abstract sealed class Operator implements AutoCloseable permits SharedOperator, MessageOperator {
    private final Model model;

    Operator(Model model) {
        this.model = model;
    }

    public final Model model() {
        return model;
    }

    /** Each sample is the sum over the pixels of image * exp(-2 pi i (k x + f t)). */
    public final float[][] forward(float[][] images) {
        return apply(Direction.FORWARD, checked(Direction.FORWARD, images));
    }

    /**
     * Each pixel is the sum over the samples of density * signal * exp(2 pi i (k x + f t)). This is the adjoint of
     * {@link #forward} when products of signals are weighted by the density.
     */
    public final float[][] adjoint(float[][] signals) {
        return apply(Direction.ADJOINT, checked(Direction.ADJOINT, signals));
    }

    private float[][] checked(Direction direction, float[][] inputs) {
        int length = direction.inputLength(model);
        if (inputs.length != model.images() || Stream.of(inputs).anyMatch(input -> input.length != length)) {
            throw new IllegalArgumentException(
                    "this operator takes " + model.images() + " arrays of " + length + " floats");
        }
        return inputs;
    }

    abstract float[][] apply(Direction direction, float[][] inputs);

    /** Releases the workers. */
    @Override
    public abstract void close();
}
