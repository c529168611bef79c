package dev.weft.apps.swm;

/**
 * The places of the fields in a worker's arrays. The first four go to the grid, where five products replace them. On
 * the coefficients, the last three are the state or its tendencies, which is all that travels.
 */
final class Slots {
    static final int U = 0;
    static final int V = 1;
    static final int VORTICITY = 2;
    static final int GEOPOTENTIAL = 3;
    static final int DIVERGENCE = 4;

    static final int U_VORTICITY = 0;
    static final int V_VORTICITY = 1;
    static final int U_GEOPOTENTIAL = 2;
    static final int V_GEOPOTENTIAL = 3;
    static final int KINETIC = 4;

    static final int SYNTHESIZED = 4;
    static final int ALL = 5;
    static final int PROGNOSTIC = 3;

    private Slots() {}
}
