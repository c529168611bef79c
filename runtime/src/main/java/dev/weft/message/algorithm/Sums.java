package dev.weft.message.algorithm;

import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/** Allreduce. Each element is combined in one order, so all ranks end with the same bits. */
final class Sums {
    private Sums() {}

    static void exchsum(Steps steps) {
        Range whole = steps.shape.whole();
        onCube(steps, (cube, corner) -> {
            for (int bit = 1; bit < cube.corners(); bit *= 2) {
                steps.swap(cube.rankOf(corner ^ bit), whole, whole.shadow());
                steps.combine(whole.shadow(), whole, (corner & bit) != 0);
            }
        });
    }

    static void halfsum(Steps steps) {
        onCube(steps, (cube, corner) -> halve(steps, cube, corner, 1, steps.shape.whole()));
    }

    private static void halve(Steps steps, Cube cube, int corner, int bit, Range active) {
        if (bit == cube.corners()) {
            return;
        }
        int side = (corner & bit) == 0 ? 0 : 1;
        int partner = cube.rankOf(corner ^ bit);
        Range kept = steps.shape.part(active, side, 2);
        Range given = steps.shape.part(active, 1 - side, 2);
        steps.swap(partner, given, kept.shadow());
        steps.combine(kept.shadow(), kept, side == 1);
        halve(steps, cube, corner, 2 * bit, kept);
        steps.swap(partner, kept, given);
    }

    private static void onCube(Steps steps, BiConsumer<Cube, Integer> sum) {
        int rank = steps.shape.rank();
        Range whole = steps.shape.whole();
        Cube cube = Cube.of(steps.shape.size());
        if (cube.isSurplus(rank)) {
            steps.send(rank - 1, whole);
            steps.receive(rank - 1, whole);
            return;
        }
        if (cube.hasSurplus(rank)) {
            steps.receive(rank + 1, whole.shadow());
            steps.combine(whole.shadow(), whole, false);
        }
        sum.accept(cube, cube.cornerOf(rank));
        if (cube.hasSurplus(rank)) {
            steps.send(rank + 1, whole);
        }
    }

    static void ringsum(Steps steps) {
        Shape shape = steps.shape;
        if (!shape.commutative()) {
            throw new IllegalArgumentException("ringsum needs a commutative operation; use exchsum or halfsum");
        }
        IntFunction<Range> behind = k -> shape.part(shape.whole(), shape.rankAt(-k), shape.size());
        for (int k = 0; k < shape.size() - 1; k++) {
            Range incoming = behind.apply(k + 1);
            steps.shift(1, behind.apply(k), incoming.shadow());
            steps.combine(incoming.shadow(), incoming, true);
        }
        for (int k = 0; k < shape.size() - 1; k++) {
            steps.shift(1, behind.apply(k - 1), behind.apply(k));
        }
    }
}
