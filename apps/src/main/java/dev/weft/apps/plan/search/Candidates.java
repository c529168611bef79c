package dev.weft.apps.plan.search;

import dev.weft.BadInputException;
import dev.weft.apps.plan.dose.Aperture;
import dev.weft.apps.plan.dose.Beam;
import dev.weft.apps.plan.dose.BeamsEye;
import dev.weft.apps.plan.dose.CutEnds;
import dev.weft.apps.plan.dose.Direction;
import dev.weft.apps.plan.dose.Energy;
import dev.weft.apps.plan.dose.Wedge;
import dev.weft.apps.plan.goal.Aim;
import dev.weft.apps.plan.goal.Goals;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Point;
import dev.weft.apps.plan.patient.Structure;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The beams that a search may choose from, numbered from 0: every direction with every shape, energy and wedge. */
public record Candidates(
        Grid grid,
        Point isocentre,
        List<Direction> directions,
        List<Region> openings,
        List<Region> shields,
        List<Energy> energies,
        List<Wedge> wedges,
        double marginMm)
        implements Serializable {
    /** Beams travel between nodes as floats, which count exactly up to here. */
    private static final int MOST = 1 << 24;

    private static final double SAME_DEGREES = 0.01;

    /** Voxels that an aperture exposes or shields. */
    public record Region(String name, int[] voxels) implements Serializable {}

    /** A beam's number, taken apart. A shield of 0 is none, and any other is its index plus 1. */
    record Parts(int direction, int opening, int shield, int energy, int wedge) {}

    public static Candidates of(Patient patient, Goals goals, BeamOptions options) {
        List<Region> openings = openings(patient, goals);
        int[] targets = openings.getFirst().voxels;
        Point isocentre = middle(patient.grid(), targets);
        List<Region> shields = goals.aims().stream()
                .filter(aim -> options.shapes() == BeamOptions.Shapes.SHIELDED && aim.shield() && !aim.isTarget())
                .map(aim -> patient.structure(aim.structure()))
                .filter(organ -> !organ.isEmpty() && organ != patient.body())
                .map(organ -> new Region(organ.name(), organ.voxels()))
                .toList();
        List<Wedge> wedges = options.wedges().stream()
                .flatMap(degrees -> degrees == 0
                        ? Stream.of(Wedge.NONE)
                        : Arrays.stream(Wedge.Heel.values()).map(heel -> new Wedge(degrees, heel)))
                .toList();
        Candidates all = new Candidates(
                patient.grid(),
                isocentre,
                directions(patient, options, isocentre, targets),
                options.shapes() == BeamOptions.Shapes.OPEN ? List.of(openings.getFirst()) : openings,
                shields,
                options.energies(),
                wedges,
                options.marginMm());
        if ((long) all.directions.size() * all.openBeamsPerDirection() * wedges.size() > MOST) {
            throw new BadInputException("there are over " + MOST + " candidate beams; choose fewer angles or shields");
        }
        return all;
    }

    /** For each prescription from the lowest up, the targets that get at least as much. */
    private static List<Region> openings(Patient patient, Goals goals) {
        List<Aim> targets = goals.targets().stream()
                .filter(aim -> !patient.structure(aim.structure()).isEmpty())
                .toList();
        if (targets.isEmpty()) {
            throw new BadInputException(patient.name()
                    + (goals.targets().isEmpty()
                            ? " has no target. In a file of goals, give a prescription to one of "
                                    + patient.structures().stream()
                                            .map(Structure::name)
                                            .collect(Collectors.joining(", "))
                            : " has no target with any voxels"));
        }
        List<Region> openings = new ArrayList<>();
        BitSet union = new BitSet();
        StringJoiner names = new StringJoiner("+");
        for (int i = 0; i < targets.size(); i++) {
            Structure target = patient.structure(targets.get(i).structure());
            if (Arrays.stream(target.voxels()).noneMatch(patient.body().mask()::get)) {
                throw new BadInputException("the target " + target.name()
                        + " lies wholly outside the body. Are its axes swapped or mirrored?");
            }
            union.or(target.mask());
            names.add(target.name());
            if (i + 1 == targets.size()
                    || targets.get(i + 1).gray() < targets.get(i).gray()) {
                openings.addFirst(new Region(names.toString(), union.stream().toArray()));
            }
        }
        return openings;
    }

    /** The middle of the box round some voxels, which keeps the fields smallest. */
    private static Point middle(Grid grid, int[] voxels) {
        Function<IntUnaryOperator, Double> middle =
                axis -> (Arrays.stream(voxels).map(axis).min().orElseThrow()
                                + Arrays.stream(voxels).map(axis).max().orElseThrow())
                        / 2.0;
        return new Point(
                middle.apply(grid::x) * grid.dx(),
                middle.apply(grid::y) * grid.dy(),
                middle.apply(grid::z) * grid.dz());
    }

    private static List<Direction> directions(Patient patient, BeamOptions options, Point isocentre, int[] targets) {
        CutEnds cuts = new CutEnds(patient);
        List<Direction> directions = new ArrayList<>();
        List<Point> axes = new ArrayList<>();
        for (double couch : options.couches()) {
            for (double gantry : options.gantries()) {
                Direction direction = new Direction(gantry, couch);
                BeamsEye eye = BeamsEye.of(direction, isocentre);
                if (axes.stream().allMatch(axis -> axis.minus(eye.toSource()).length() > Math.toRadians(SAME_DEGREES))
                        && !cuts.areCrossed(eye.source(), targets)) {
                    directions.add(direction);
                    axes.add(eye.toSource());
                }
            }
        }
        if (directions.isEmpty()) {
            throw new BadInputException("every beam would enter through a cut end of the CT; allow a couch angle of 0");
        }
        return directions;
    }

    public int count() {
        return directions.size() * openBeamsPerDirection() * wedges.size();
    }

    int shieldChoices() {
        return shields.size() + 1;
    }

    int openBeamsPerDirection() {
        return openings.size() * shieldChoices() * energies.size();
    }

    int number(Parts parts) {
        return (parts.direction * openBeamsPerDirection() + openBeam(parts)) * wedges.size() + parts.wedge;
    }

    /** The place of a beam without its wedge, among those of its direction. */
    int openBeam(Parts parts) {
        return (parts.opening * shieldChoices() + parts.shield) * energies.size() + parts.energy;
    }

    Parts parts(int number) {
        int open = number / wedges.size();
        int shape = open / energies.size();
        return new Parts(
                open / openBeamsPerDirection(),
                shape / shieldChoices() % openings.size(),
                shape % shieldChoices(),
                open % energies.size(),
                number % wedges.size());
    }

    BeamsEye eye(int direction) {
        return BeamsEye.of(directions.get(direction), isocentre);
    }

    Aperture opening(int index, BeamsEye eye) {
        return Aperture.around(openings.get(index).voxels, grid, eye, marginMm);
    }

    Aperture shadow(int shield, BeamsEye eye) {
        return Aperture.around(shield == 0 ? new int[0] : shields.get(shield - 1).voxels, grid, eye, 0);
    }

    /** A candidate, with a weight. */
    public Beam beam(int number, double weight) {
        Parts parts = parts(number);
        BeamsEye eye = eye(parts.direction);
        Aperture opening = opening(parts.opening, eye);
        Aperture aperture = opening.without(shadow(parts.shield, eye));
        boolean shielded = !aperture.draw().equals(opening.draw());
        String shape =
                openings.get(parts.opening).name + (shielded ? " without " + shields.get(parts.shield - 1).name : "");
        return new Beam(
                directions.get(parts.direction),
                energies.get(parts.energy),
                shape,
                aperture,
                wedges.get(parts.wedge),
                weight);
    }

    /** The share of a beam's weight that passes its wedge on the axis. */
    double transmission(int number) {
        Parts parts = parts(number);
        return wedges.get(parts.wedge).transmission(energies.get(parts.energy));
    }
}
