package dev.weft.apps.plan.score;

import dev.weft.apps.plan.dose.Rows;
import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.goal.Statistic;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Structure;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The score's terms, laid out over a row of points: each structure's voxels in turn, or an even sample of them. A voxel
 * in two structures is two points, and has a linear term only where the structure owns it.
 *
 * @param levels each point's prescription or limit
 * @param under the cost of each Gy under the level
 * @param over the cost of each Gy over it
 * @param scale the highest prescription, which sets the size of steps and tolerances
 */
public record Terms(int[] voxels, float[] levels, float[] under, float[] over, List<Bound> bounds, double scale)
        implements Serializable {
    /** A goal on the points from one index up to another. The rank counts from the hottest, and is 0 for the mean. */
    public record Bound(Goal goal, int from, int to, int rank) implements Serializable {}

    /** The most points for a target, an organ and the body. */
    public record Sampling(int target, int organ, int body) {
        public static final Sampling ALL = new Sampling(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    private static final float UNDERDOSE_FACTOR = 2;

    public static Terms of(Patient patient, Goals goals, Sampling sampling) {
        List<Aim> aims = goals.aims().stream()
                .filter(aim -> !patient.structure(aim.structure()).isEmpty())
                .toList();
        List<Structure> structures =
                aims.stream().map(aim -> patient.structure(aim.structure())).toList();
        List<BitSet> masks = structures.stream().map(Structure::mask).toList();
        List<int[]> samples = IntStream.range(0, aims.size())
                .mapToObj(i -> sample(
                        structures.get(i).voxels(),
                        aims.get(i).isTarget()
                                ? sampling.target
                                : structures.get(i) == patient.body() ? sampling.body : sampling.organ))
                .toList();
        int count = samples.stream().mapToInt(sample -> sample.length).sum();
        int length = Rows.padded(count);
        Terms terms = new Terms(
                new int[count],
                new float[length],
                new float[length],
                new float[length],
                new ArrayList<>(),
                goals.highestPrescription());
        for (int i = 0, from = 0; i < aims.size(); from += samples.get(i).length, i++) {
            BitSet owned = (BitSet) masks.get(i).clone();
            for (int other = 0; other < aims.size(); other++) {
                if (outranks(aims.get(other), aims.get(i))) {
                    owned.andNot(masks.get(other));
                }
            }
            terms.addPoints(aims.get(i), samples.get(i), owned, from);
            terms.addBounds(
                    aims.get(i),
                    structures.get(i).voxels().length,
                    patient.grid().voxelCc(),
                    from,
                    samples.get(i).length);
        }
        return terms;
    }

    /** Between targets of one priority, a boost owns its voxels within the larger target. */
    private static boolean outranks(Aim one, Aim other) {
        return one.weight() > 0
                && (one.priority() < other.priority()
                        || (one.priority() == other.priority()
                                && one.isTarget()
                                && other.isTarget()
                                && one.gray() > other.gray()));
    }

    /** One voxel from each of equal stretches. A fixed stride would line up with the grid. */
    private static int[] sample(int[] voxels, int most) {
        if (voxels.length <= most) {
            return voxels;
        }
        SplittableRandom random = new SplittableRandom(voxels.length);
        return IntStream.range(0, most)
                .map(i -> voxels[
                        random.nextInt(
                                (int) ((long) i * voxels.length / most), (int) ((i + 1L) * voxels.length / most))])
                .toArray();
    }

    private void addPoints(Aim aim, int[] sample, BitSet owned, int from) {
        System.arraycopy(sample, 0, voxels, from, sample.length);
        float share = (float) (aim.weight()
                / Math.max(1, Arrays.stream(sample).filter(owned::get).count()));
        for (int i = 0; i < sample.length; i++) {
            levels[from + i] = (float) aim.gray();
            over[from + i] = owned.get(sample[i]) ? share : 0;
            under[from + i] = aim.isTarget() ? UNDERDOSE_FACTOR * over[from + i] : 0;
        }
    }

    private void addBounds(Aim aim, int whole, double voxelCc, int from, int sampled) {
        for (Goal goal : aim.goals()) {
            long rank = goal.statistic().kind() == Statistic.Kind.MEAN
                    ? 0
                    : goal.statistic().rank(whole, voxelCc);
            bounds.add(new Bound(goal, from, from + sampled, (int) Math.ceilDiv(rank * sampled, whole)));
        }
    }

    /** The length of a row over these points, with its padding. */
    public int rowLength() {
        return levels.length;
    }
}
