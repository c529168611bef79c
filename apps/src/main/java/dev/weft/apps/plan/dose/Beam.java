package dev.weft.apps.plan.dose;

import dev.weft.BadInputException;

/**
 * One beam of a plan.
 *
 * @param shape how the aperture was made, in words
 * @param weight in Gy over the whole course, under the reference conditions of {@link Exposure}
 */
public record Beam(Direction direction, Energy energy, String shape, Aperture aperture, Wedge wedge, double weight) {
    public Beam {
        if (!(weight >= 0 && weight < 1e9)) {
            throw new BadInputException("a beam's weight is finite and not negative, unlike " + weight);
        }
    }
}
