package dev.weft.apps.plan.dose;

import dev.weft.BadInputException;
import java.io.Serializable;

/** A metal wedge of 15, 30, 45 or 60 degrees, or none at 0. It tilts the isodoses at 10 cm depth by about its angle. */
public record Wedge(int degrees, Heel heel) implements Serializable {
    public static final Wedge NONE = new Wedge(0, Heel.PLUS_U);

    static final int STEP = 15;
    /** Further from the axis than this, in mm at the isocentre, a wedge's thickness stays the same. */
    static final float REACH = 100;

    /** The side of the field that has the thick end. */
    public enum Heel {
        PLUS_U("+u"),
        MINUS_U("-u"),
        PLUS_V("+v"),
        MINUS_V("-v");

        private final String label;

        Heel(String label) {
            this.label = label;
        }

        public boolean isAlongU() {
            return this == PLUS_U || this == MINUS_U;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    public Wedge {
        if (degrees < 0 || degrees > 4 * STEP || degrees % STEP != 0) {
            throw new BadInputException("a wedge has 15, 30, 45 or 60 degrees, or 0 for none, not " + degrees);
        }
    }

    /** The share of the dose that is left on the axis. */
    public double transmission(Energy energy) {
        return energy.wedgeFactor(degrees);
    }

    /** Tilts an open beam's doses about the axis, and scales them. The offsets are {@link Exposure#wedgeOffsets}. */
    public void tilt(float[] doses, float[] offsets, Energy energy, double scale) {
        double perMm = energy.attenuationPerCm / 10 * StrictMath.tan(Math.toRadians(degrees));
        Rows.timesExponential(
                doses,
                (float) scale,
                (float) (heel == Heel.PLUS_U || heel == Heel.PLUS_V ? -perMm : perMm),
                offsets,
                doses);
    }

    @Override
    public String toString() {
        return degrees == 0 ? "none" : degrees + " " + heel;
    }
}
