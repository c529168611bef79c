package dev.weft.apps.plan.patient;

import java.io.Serializable;

/** A position in mm, or a direction, on the axes of {@link Grid}. */
public record Point(double x, double y, double z) implements Serializable {
    public Point plus(double factor, Point other) {
        return new Point(x + factor * other.x, y + factor * other.y, z + factor * other.z);
    }

    public Point minus(Point other) {
        return new Point(x - other.x, y - other.y, z - other.z);
    }

    public double dot(Point other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public double length() {
        return Math.sqrt(dot(this));
    }
}
