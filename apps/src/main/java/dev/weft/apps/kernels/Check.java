package dev.weft.apps.kernels;

/** A computed figure beside its reference. */
public record Check(String name, double value, double reference, boolean passed) {
    private static final double TOLERANCE = 1e-8;

    /** Passes within NPB's relative tolerance. NaN fails. */
    public static Check close(String name, double value, double reference) {
        return new Check(name, value, reference, Math.abs(value - reference) <= TOLERANCE * Math.abs(reference));
    }

    public static Check exact(String name, double value, double reference) {
        return new Check(name, value, reference, value == reference);
    }
}
