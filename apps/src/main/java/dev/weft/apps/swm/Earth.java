package dev.weft.apps.swm;

/** The constants of Williamson's test suite, in SI units. */
final class Earth {
    static final double RADIUS = 6.37122e6;
    static final double ROTATION = 7.292e-5;
    static final double GRAVITY = 9.80616;
    static final double DAY = 86400;

    private Earth() {}
}
