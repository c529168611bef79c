package dev.weft.apps.plan.search;

import dev.weft.apps.plan.dose.Aperture;
import dev.weft.apps.plan.dose.Beam;
import dev.weft.apps.plan.dose.BeamsEye;
import dev.weft.apps.plan.dose.Exposure;
import dev.weft.apps.plan.dose.Wedge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One thread's computing, which is the same in both styles. A result depends on its input alone. */
final class Worker {
    /** A direction's part of the table starts with the points' offsets along u and v, and then has a row for each open beam. */
    static final int WEDGE_ROWS = 2;

    private static final int STEPS_PER_CHILD = 16;

    /** The candidates' doses, wherever a style keeps them. */
    @FunctionalInterface
    interface Table {
        void copyTo(int[] row, int from);
    }

    private final Problem problem;
    private final Candidates candidates;
    private final Table table;
    private final WeightOptimiser optimiser;
    private final float[][] rows;
    private final float[] offsets;
    private final int[] packed;
    private final Breeder breeder;
    private final Map<Integer, Beam> finalBeams = new HashMap<>();
    private long busyNanos;

    Worker(Problem problem, Table table) {
        this.problem = problem;
        this.table = table;
        candidates = problem.candidates();
        optimiser = new WeightOptimiser(problem.terms(), problem.beams());
        rows = new float[problem.beams()][problem.terms().rowLength()];
        offsets = new float[problem.terms().rowLength()];
        packed = new int[offsets.length / 2];
        breeder = new Breeder(problem);
    }

    /** Computes a direction's part of the table. Wedges would multiply its size by 17, and cost little to apply later. */
    void computeCandidates(int direction, int[] into, int at) {
        long start = System.nanoTime();
        BeamsEye eye = candidates.eye(direction);
        Exposure exposure = new Exposure(
                candidates.grid(), problem.tracer(), eye, problem.terms().voxels());
        List<Aperture> shadows = IntStream.range(0, candidates.shieldChoices())
                .mapToObj(shield -> candidates.shadow(shield, eye))
                .toList();
        List<float[]> part = new ArrayList<>(List.of(exposure.wedgeOffsets(true), exposure.wedgeOffsets(false)));
        for (int index = 0; index < candidates.openings().size(); index++) {
            Aperture opening = candidates.opening(index, eye);
            shadows.forEach(shadow -> part.addAll(exposure.openDoses(opening.without(shadow), candidates.energies())));
        }
        for (int row = 0; row < part.size(); row++) {
            (row < WEDGE_ROWS ? Packing.OFFSETS : Packing.DOSES).pack(part.get(row), into, at + row * packed.length);
        }
        busyNanos += System.nanoTime() - start;
    }

    float[] run(Job job, float[] input, int item) {
        long start = System.nanoTime();
        float[] result = switch (job) {
            case BREED -> improve(breeder.child(new Parents(input, problem.beams()), item));
            case DOSE -> dose((int) input[item / Job.SLABS], item % Job.SLABS);
        };
        busyNanos += System.nanoTime() - start;
        return result;
    }

    double busySeconds() {
        return busyNanos / 1e9;
    }

    private float[] improve(Genome genome) {
        for (int k = 0; k < rows.length; k++) {
            load(candidates.parts(genome.beams()[k]), rows[k]);
        }
        double score = optimiser.improve(rows, genome.weights(), STEPS_PER_CHILD);
        return new Genome(genome.beams(), genome.weights(), score).pack();
    }

    private void load(Candidates.Parts beam, float[] row) {
        int start = beam.direction() * problem.intsPerDirection();
        table.copyTo(packed, start + (WEDGE_ROWS + candidates.openBeam(beam)) * packed.length);
        Packing.DOSES.unpack(packed, row);
        Wedge wedge = candidates.wedges().get(beam.wedge());
        if (wedge.degrees() != 0) {
            table.copyTo(packed, start + (wedge.heel().isAlongU() ? 0 : packed.length));
            Packing.OFFSETS.unpack(packed, offsets);
            wedge.tilt(row, offsets, candidates.energies().get(beam.energy()), 1);
        }
    }

    private float[] dose(int number, int slab) {
        int[] all = problem.doseVoxels();
        int length = Job.DOSE.resultLength(problem);
        int[] voxels =
                Arrays.copyOfRange(all, Math.min(all.length, slab * length), Math.min(all.length, (slab + 1) * length));
        Beam beam = finalBeams.computeIfAbsent(number, _ -> candidates.beam(number, 1));
        return Arrays.copyOf(
                new Exposure(
                                candidates.grid(),
                                problem.tracer(),
                                BeamsEye.of(beam.direction(), candidates.isocentre()),
                                voxels)
                        .unitDose(beam),
                length);
    }
}
