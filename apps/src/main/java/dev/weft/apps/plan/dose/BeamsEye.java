package dev.weft.apps.plan.dose;

import dev.weft.apps.plan.patient.Point;

/** The view from a source: positions u and v are projected to the plane of the isocentre, in mm. */
public record BeamsEye(Point source, Point toSource, Point across, Point along) {
    /** From the source to the isocentre, in mm. */
    public static final double SOURCE_DISTANCE = 1000;
    /** No patient is as near as this to the source, but the corner of a long CT can be. */
    private static final double NEAREST = 200;

    public static BeamsEye of(Direction direction, Point isocentre) {
        return new BeamsEye(
                isocentre.plus(SOURCE_DISTANCE, direction.toSource()),
                direction.toSource(),
                direction.across(),
                direction.along());
    }

    /** How much larger something at this point looks in the plane of the isocentre. */
    double magnification(Point point) {
        return SOURCE_DISTANCE / Math.max(NEAREST, source.minus(point).dot(toSource));
    }

    double u(Point point) {
        return point.minus(source).dot(across) * magnification(point);
    }

    double v(Point point) {
        return point.minus(source).dot(along) * magnification(point);
    }
}
