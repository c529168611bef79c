package dev.weft.apps.plan.search;

import java.util.List;

/** A population as it travels: its plans from the best on, room for those it lacks, its count and the round's number. */
record Parents(float[] packed, int beams) {
    static Parents of(List<Genome> genomes, int round, Problem problem) {
        int length = Genome.packedLength(problem.beams());
        float[] packed = new float[problem.population() * length + 2];
        for (int i = 0; i < genomes.size(); i++) {
            System.arraycopy(genomes.get(i).pack(), 0, packed, i * length, length);
        }
        packed[packed.length - 2] = genomes.size();
        packed[packed.length - 1] = round;
        return new Parents(packed, problem.beams());
    }

    int count() {
        return (int) packed[packed.length - 2];
    }

    /** It differs for every generation of every search. */
    int round() {
        return (int) packed[packed.length - 1];
    }

    Genome get(int index) {
        return Genome.unpack(packed, index, beams);
    }
}
