package dev.weft.apps.plan.patient;

import java.util.Arrays;
import java.util.BitSet;

/** A target, an organ or the body, as indices into a {@link Grid}. They are kept in ascending order, each once. */
public record Structure(String name, int[] voxels) {
    public Structure {
        BitSet set = new BitSet();
        Arrays.stream(voxels).forEach(set::set);
        voxels = set.stream().toArray();
    }

    public BitSet mask() {
        BitSet mask = new BitSet();
        Arrays.stream(voxels).forEach(mask::set);
        return mask;
    }

    public boolean isEmpty() {
        return voxels.length == 0;
    }
}
