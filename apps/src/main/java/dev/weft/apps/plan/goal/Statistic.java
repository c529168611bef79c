package dev.weft.apps.plan.goal;

import dev.weft.BadInputException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;

/** One figure of a structure's dose. {@code volume} is in percent or cc, as the kind says. */
public record Statistic(Kind kind, double volume) implements Serializable {
    public static final Statistic MINIMUM = new Statistic(Kind.PERCENT, 100);
    public static final Statistic MAXIMUM = new Statistic(Kind.PERCENT, 0);
    public static final Statistic MEAN = new Statistic(Kind.MEAN, 0);

    /** The mean, or the least dose of the hottest part of the structure. */
    public enum Kind {
        MEAN,
        PERCENT,
        CC
    }

    public Statistic {
        if (!(volume >= 0) || (kind == Kind.PERCENT && volume > 100)) {
            throw new BadInputException("a volume lies between 0 and 100%, not " + volume);
        }
    }

    public static Statistic percent(double volume) {
        return new Statistic(Kind.PERCENT, volume);
    }

    public static Statistic cc(double volume) {
        return new Statistic(Kind.CC, volume);
    }

    /** Which voxel's dose this is, counting from 1 at the hottest. */
    public int rank(int voxels, double voxelCc) {
        double exact = kind == Kind.CC ? volume / voxelCc : volume * voxels / 100;
        // Without the allowance, 0.3 cc of 0.1 cc voxels could round up to four of them.
        return Math.clamp((long) Math.ceil(exact - 1e-9), 1, voxels);
    }

    /** The figure for doses in ascending order, of which there is at least one. */
    public double of(float[] ascending, double voxelCc) {
        if (kind != Kind.MEAN) {
            // By its digits, so that a dose read as 13.275 is not reported as 13.2749996.
            return Double.parseDouble(Float.toString(ascending[ascending.length - rank(ascending.length, voxelCc)]));
        }
        double sum = 0;
        for (float dose : ascending) {
            sum += dose;
        }
        return sum / ascending.length;
    }

    @Override
    public String toString() {
        return switch (kind) {
            case MEAN -> "mean";
            case CC -> "D" + plain(volume) + "cc";
            case PERCENT -> volume == 0 ? "max" : volume == 100 ? "min" : "D" + plain(volume);
        };
    }

    /** A number as a person would write it. */
    public static String plain(double number) {
        return new BigDecimal(number, new MathContext(6)).stripTrailingZeros().toPlainString();
    }
}
