package dev.weft.apps.swm;

import static dev.weft.apps.swm.sphere.Lanes.LANES;
import static dev.weft.apps.swm.sphere.Lanes.SPECIES;

import dev.weft.apps.swm.sphere.Derivative;
import dev.weft.apps.swm.sphere.GaussGrid;
import dev.weft.apps.swm.sphere.Legendre;
import dev.weft.apps.swm.sphere.Spectrum;
import dev.weft.apps.swm.sphere.Waves;
import jdk.incubator.vector.DoubleVector;

/** The way between some wavenumbers' coefficients and some latitudes' waves: derivatives and the Legendre transform. */
final class Segment {
    private final Spectrum spectrum;
    private final int fieldLength;
    private final Legendre legendre;
    private final Derivative ofSources;
    private final Derivative ofVectors;
    private final double[] laplacian;
    private final Stopwatch stopwatch;

    Segment(GaussGrid grid, Spectrum spectrum, Waves waves, Stopwatch stopwatch) {
        this.spectrum = spectrum;
        this.stopwatch = stopwatch;
        fieldLength = 2 * waves.levels() * spectrum.rowLength();
        legendre = new Legendre(grid, spectrum, waves, true);
        ofSources = Derivative.ofSources(spectrum, waves.levels(), Earth.RADIUS);
        ofVectors = Derivative.ofVectors(spectrum, waves.levels(), Earth.RADIUS);
        laplacian = spectrum.table(spectrum.truncation(), (_, n) -> Leapfrog.eigenvalue(n));
    }

    static void setWinds(Derivative ofSources, double[] state) {
        ofSources.divergence(-1, state, Slots.DIVERGENCE, Slots.VORTICITY, state, Slots.U);
        ofSources.curl(-1, state, Slots.DIVERGENCE, Slots.VORTICITY, state, Slots.V);
    }

    /** Coefficients for all slots. */
    double[] newArray() {
        return new double[Slots.ALL * fieldLength];
    }

    /** Where the state or its tendencies start in an array. */
    int payloadStart() {
        return Slots.VORTICITY * fieldLength;
    }

    int payloadLength() {
        return Slots.PROGNOSTIC * fieldLength;
    }

    /** Fills in the state's winds, and sets these wavenumbers' waves. */
    void synthesize(double[] state) {
        setWinds(ofSources, state);
        stopwatch.lap(Phase.SPECTRAL);
        legendre.synthesize(state, Slots.SYNTHESIZED);
        stopwatch.lap(Phase.LEGENDRE);
    }

    /** Sets the explicit tendencies, or these latitudes' share of them. The array's other slots are work space. */
    void analyse(double[] products, double[] tendencies) {
        legendre.analyse(products, Slots.ALL);
        stopwatch.lap(Phase.LEGENDRE);
        ofVectors.divergence(-1, products, Slots.U_VORTICITY, Slots.V_VORTICITY, tendencies, Slots.VORTICITY);
        ofVectors.curl(1, products, Slots.U_VORTICITY, Slots.V_VORTICITY, tendencies, Slots.DIVERGENCE);
        ofVectors.divergence(-1, products, Slots.U_GEOPOTENTIAL, Slots.V_GEOPOTENTIAL, tendencies, Slots.GEOPOTENTIAL);
        for (int row = 0; row < fieldLength; row += spectrum.rowLength()) {
            addKinetic(products, Slots.KINETIC * fieldLength + row, tendencies, Slots.DIVERGENCE * fieldLength + row);
        }
        stopwatch.lap(Phase.SPECTRAL);
    }

    private void addKinetic(double[] products, int from, double[] tendencies, int to) {
        for (int i = 0; i < laplacian.length; i += LANES) {
            DoubleVector.fromArray(SPECIES, products, from + i)
                    .fma(
                            DoubleVector.fromArray(SPECIES, laplacian, i),
                            DoubleVector.fromArray(SPECIES, tendencies, to + i))
                    .intoArray(tendencies, to + i);
        }
    }

    /** Adds one array's range to the same range of another. */
    static void add(double[] terms, double[] sums, int from, int count) {
        for (int i = from; i < from + count; i++) {
            sums[i] += terms[i];
        }
    }
}
