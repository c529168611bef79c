package dev.weft.apps.plan.search;

import dev.weft.BadInputException;
import dev.weft.apps.plan.dose.Energy;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What candidate beams are made of: every combination of these.
 *
 * @param wedges their angles, with 0 for none; each is tried with its thick end on all four sides
 * @param marginMm round the targets
 */
public record BeamOptions(
        List<Double> gantries,
        List<Double> couches,
        List<Energy> energies,
        List<Integer> wedges,
        Shapes shapes,
        double marginMm) {
    public static final BeamOptions DEFAULT = new BeamOptions(
            evenAngles(36),
            List.of(0.0, -30.0, 30.0),
            List.of(Energy.values()),
            List.of(0, 15, 30, 45, 60),
            Shapes.SHIELDED,
            5);

    /** Which apertures there are. Each choice includes those before it. */
    public enum Shapes {
        /** Round all targets. */
        OPEN,
        /** Also round those with the higher prescriptions alone. */
        BOOST,
        /** Also each of those with one organ blocked. */
        SHIELDED
    }

    public BeamOptions {
        if (gantries.isEmpty() || couches.isEmpty() || energies.isEmpty() || wedges.isEmpty()) {
            throw new BadInputException(
                    "beams need at least one gantry angle, couch angle, energy and wedge (0 for none)");
        }
        if ((long) gantries.size() * couches.size() > 2000) {
            throw new BadInputException("gantry and couch angles may make at most 2000 directions, not "
                    + gantries.size() + " x " + couches.size());
        }
        if (!(marginMm >= 0 && marginMm <= 50)) {
            throw new BadInputException("the margin is 0 to 50 mm, not " + marginMm);
        }
        gantries = List.copyOf(gantries);
        couches = List.copyOf(couches);
        energies = energies.stream().distinct().toList();
        wedges = wedges.stream().distinct().sorted().toList();
    }

    /** So many open, coplanar beams of one energy, evenly spaced from gantry 0. */
    public static BeamOptions evenlySpaced(int count, Energy energy) {
        return new BeamOptions(
                evenAngles(count), List.of(0.0), List.of(energy), List.of(0), Shapes.OPEN, DEFAULT.marginMm);
    }

    public static List<Double> evenAngles(int count) {
        if (count < 1 || count > 360) {
            throw new BadInputException("there are 1 to 360 gantry angles, not " + count);
        }
        return IntStream.range(0, count).mapToObj(i -> 360.0 * i / count).toList();
    }
}
