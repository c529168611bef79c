package dev.weft.apps.plan.search;

/**
 * A plan as the search holds it: candidates' numbers in ascending order, with their weights. These are the weights
 * behind the wedge, so that a beam gives about the same dose when its wedge mutates.
 */
record Genome(int[] beams, double[] weights, double score) {
    static int packedLength(int beams) {
        return 2 * beams + 1;
    }

    float[] pack() {
        float[] packed = new float[packedLength(beams.length)];
        for (int k = 0; k < beams.length; k++) {
            packed[2 * k] = beams[k];
            packed[2 * k + 1] = (float) weights[k];
        }
        packed[2 * beams.length] = (float) score;
        return packed;
    }

    static Genome unpack(float[] packed, int index, int size) {
        int[] beams = new int[size];
        double[] weights = new double[size];
        int at = index * packedLength(size);
        for (int k = 0; k < size; k++) {
            beams[k] = (int) packed[at++];
            weights[k] = packed[at++];
        }
        return new Genome(beams, weights, packed[at]);
    }

    double totalWeight() {
        double total = 0;
        for (double weight : weights) {
            total += weight;
        }
        return total;
    }
}
