package dev.weft.apps.plan.dose;

import dev.weft.BadInputException;
import dev.weft.apps.plan.patient.Point;
import java.io.Serializable;

/** Where a beam comes from, in degrees. With the couch at 0, gantry 0 is in front and 90 on the patient's left. */
public record Direction(double gantry, double couch) implements Serializable {
    public Direction {
        if (!(Math.abs(gantry) <= 360 && Math.abs(couch) <= 360)) {
            throw new BadInputException(
                    "angles lie between -360 and 360 degrees, unlike gantry " + gantry + ", couch " + couch);
        }
    }

    /** From the isocentre to the source. */
    public Point toSource() {
        return new Point(sin(gantry) * cos(couch), -cos(gantry), -sin(gantry) * sin(couch));
    }

    /** The field's u axis, which turns with the gantry. */
    Point across() {
        return new Point(cos(gantry) * cos(couch), sin(gantry), -cos(gantry) * sin(couch));
    }

    /** The field's v axis, which points to the head while the couch is at 0. */
    Point along() {
        return new Point(sin(couch), 0, cos(couch));
    }

    public double degreesFrom(Direction other) {
        return Math.toDegrees(StrictMath.acos(Math.clamp(toSource().dot(other.toSource()), -1, 1)));
    }

    private static double sin(double degrees) {
        return StrictMath.sin(Math.toRadians(degrees));
    }

    private static double cos(double degrees) {
        return StrictMath.cos(Math.toRadians(degrees));
    }
}
