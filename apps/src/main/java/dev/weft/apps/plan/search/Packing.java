package dev.weft.apps.plan.search;

import dev.weft.apps.plan.dose.Rows;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Rows in 16 bits a value, which halves what the nodes hold, exchange and read. The first half of a row lies in the low
 * bits of some ints, and the second in their high bits. The final dose is computed afresh, so the rounding only guides the search.
 */
enum Packing {
    /** Gy per unit weight, from 0 to 4. */
    DOSES(0, 0x1p-14f),
    /** From -128 to 128 mm. */
    OFFSETS(-128, 0x1p-8f);

    private static final VectorSpecies<Integer> INTS = Rows.SPECIES.withLanes(int.class);
    private static final int BITS = 16;
    private static final int LARGEST = (1 << BITS) - 1;

    private final float least;
    private final float step;

    Packing(float least, float step) {
        this.least = least;
        this.step = step;
    }

    void pack(float[] row, int[] into, int at) {
        int half = row.length / 2;
        for (int i = 0; i < half; i++) {
            into[at + i] = steps(row[i]) | steps(row[half + i]) << BITS;
        }
    }

    private int steps(float value) {
        return Math.min(LARGEST, (int) ((value - least) / step + 0.5f));
    }

    void unpack(int[] packed, float[] row) {
        for (int i = 0; i < packed.length; i += Rows.LANES) {
            IntVector pair = IntVector.fromArray(INTS, packed, i);
            ((FloatVector) pair.and(LARGEST).convert(VectorOperators.I2F, 0))
                    .mul(step)
                    .add(least)
                    .intoArray(row, i);
            ((FloatVector) pair.lanewise(VectorOperators.LSHR, BITS).convert(VectorOperators.I2F, 0))
                    .mul(step)
                    .add(least)
                    .intoArray(row, packed.length + i);
        }
    }
}
