package dev.weft.apps.plan.search;

import java.util.List;

/**
 * A plan as the search holds it: candidates' numbers in ascending order, with their weights. These are the weights
 * behind the wedge, so that a beam gives about the same dose when its wedge mutates.
 */
record Genome(int[] beams, double[] weights, double score) {
    static int packedLength(int beams) {
        return 2 * beams + 1;
    }

    static float[] pack(List<Genome> genomes) {
        int size = genomes.getFirst().beams.length;
        float[] packed = new float[genomes.size() * packedLength(size)];
        int at = 0;
        for (Genome genome : genomes) {
            for (int k = 0; k < size; k++) {
                packed[at++] = genome.beams[k];
                packed[at++] = (float) genome.weights[k];
            }
            packed[at++] = (float) genome.score;
        }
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
