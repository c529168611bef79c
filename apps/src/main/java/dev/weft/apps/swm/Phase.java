package dev.weft.apps.swm;

import java.util.Locale;

/** The parts of a time step. Exchanges include packing and waiting. */
public enum Phase {
    LEGENDRE,
    LEGENDRE_EXCHANGE,
    FOURIER,
    FOURIER_EXCHANGE,
    /** The nonlinear terms, on the grid. */
    PRODUCTS,
    /** Derivatives and the semi-implicit step, on the coefficients. */
    SPECTRAL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
