package dev.weft.apps.plan.patient;

import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goal;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.goal.Statistic;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Built-in cases, drawn from simple shapes. Lengths are in mm from the middle of the grid. */
public enum Phantom {
    /** A pelvis with two femoral heads, a bladder and a rectum round a target of 70 Gy. */
    PROSTATE {
        @Override
        public Patient patient() {
            Grid grid = new Grid(92, 60, 40, 4, 4, 4);
            Structure body = draw(grid, Patient.BODY, p -> square(p.x() / 175) + square(p.y() / 110) <= 1);
            Structure target =
                    draw(grid, "PTV", p -> square(p.x() / 32) + square(p.y() / 26) + square(p.z() / 30) <= 1);
            Structure bladder =
                    draw(grid, "Bladder", p -> p.minus(new Point(0, -42, 30)).length() <= 32);
            Structure rectum = draw(
                    grid, "Rectum", p -> square(p.x()) + square(p.y() - 40) <= square(16) && Math.abs(p.z()) <= 50);
            Structure femurs = draw(
                    grid,
                    "FemoralHeads",
                    p -> p.minus(new Point(Math.copySign(95, p.x()), 5, 0)).length() <= 24);
            float[] density = water(grid, body);
            Arrays.stream(femurs.voxels()).forEach(voxel -> density[voxel] = Hounsfield.density(500));
            Goals goals = new Goals(List.of(
                    Aim.target(target.name(), 70),
                    Aim.organ(bladder.name(), 40, 0.2, Goal.atMost(Statistic.percent(35), 50, 0.5)),
                    Aim.organ(rectum.name(), 30, 0.2, Goal.atMost(Statistic.percent(35), 50, 0.5)),
                    Aim.organ(femurs.name(), 30, 0.2, Goal.atMost(Statistic.percent(5), 45, 0.5)),
                    Aim.body(body.name(), 70)));
            return new Patient(
                    toString(), grid, density, List.of(target, bladder, rectum, femurs, body), body, goals, List.of());
        }
    },

    /** A TG-119-like open ring of 50 Gy round a core, in a slab of water. */
    CSHAPE {
        @Override
        public Patient patient() {
            Grid grid = new Grid(104, 54, 50, 3, 3, 4);
            Structure body = draw(grid, Patient.BODY, p -> Math.abs(p.x()) <= 150 && Math.abs(p.y()) <= 75);
            Structure core = draw(grid, "Core", p -> radius(p) <= 10 && Math.abs(p.z()) <= 50);
            Structure target = draw(
                    grid, "Target", p -> radius(p) >= 15 && radius(p) <= 37 && p.y() < 10 && Math.abs(p.z()) <= 40);
            Goals goals = new Goals(List.of(
                    Aim.target(target.name(), 50)
                            .withGoals(List.of(
                                    Goal.atLeast(Statistic.percent(95), 50, 1),
                                    Goal.atMost(Statistic.percent(10), 55, 0.3))),
                    Aim.organ(core.name(), 25, 0.2, Goal.atMost(Statistic.percent(10), 25, 0.3)),
                    Aim.body(body.name(), 50)));
            return new Patient(
                    toString(), grid, water(grid, body), List.of(target, core, body), body, goals, List.of());
        }
    },

    /** One coarse slice of a few hundred voxels, small enough for an exact optimiser. */
    SLICE {
        @Override
        public Patient patient() {
            Grid grid = new Grid(22, 18, 1, 10, 10, 40);
            Structure body = draw(grid, Patient.BODY, p -> square(p.x() / 108) + square(p.y() / 88) <= 1);
            Structure target = draw(grid, "Target", p -> square((p.x() - 15) / 42) + square((p.y() + 8) / 27) <= 1);
            Structure cord =
                    draw(grid, "Cord", p -> p.minus(new Point(0, 42, 0)).length() <= 17);
            Structure gland =
                    draw(grid, "Gland", p -> p.minus(new Point(-55, -25, 0)).length() <= 22);
            float[] density = water(grid, body);
            Arrays.stream(draw(grid, "Lung", p -> p.minus(new Point(60, 40, 0)).length() <= 24)
                            .voxels())
                    .forEach(voxel -> density[voxel] = 0.25f);
            Goals goals = new Goals(List.of(
                    Aim.target(target.name(), 60),
                    Aim.organ(cord.name(), 15, 0.5, Goal.atMost(Statistic.MAXIMUM, 30, 1)),
                    Aim.organ(gland.name(), 10, 0.3, Goal.atMost(Statistic.MEAN, 20, 0.3)),
                    Aim.body(body.name(), 60)));
            return new Patient(toString(), grid, density, List.of(target, cord, gland, body), body, goals, List.of());
        }
    };

    public abstract Patient patient();

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Structure draw(Grid grid, String name, Predicate<Point> inside) {
        Point last = grid.centre(grid.size() - 1);
        return new Structure(name, grid.voxelsWhere(point -> inside.test(point.plus(-0.5, last))));
    }

    private static float[] water(Grid grid, Structure body) {
        float[] density = new float[grid.size()];
        Arrays.fill(density, Hounsfield.AIR);
        Arrays.stream(body.voxels()).forEach(voxel -> density[voxel] = 1);
        return density;
    }

    private static double radius(Point point) {
        return Math.sqrt(square(point.x()) + square(point.y()));
    }

    private static double square(double value) {
        return value * value;
    }
}
