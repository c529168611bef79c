package dev.weft.apps.plan.dose;

import dev.weft.BadInputException;
import dev.weft.apps.plan.patient.Tables;
import java.util.Arrays;

/** A photon beam's quality. The figures are generic, and describe no particular machine. */
public enum Energy {
    MV6(6, 1.5, 0.009, 3, 0.054, new double[] {0.77, 0.62, 0.49, 0.40}, new double[] {
        .461, .771, .952, .997, .994, .974, .922, .773, .636, .515, .417, .340
    }),
    MV15(15, 2.8, 0.0035, 4, 0.042, new double[] {0.82, 0.69, 0.53, 0.44}, new double[] {
        .318, .610, .809, .910, .962, .998, .980, .875, .767, .667, .580, .500
    }),
    MV18(18, 3.3, 0.0018, 4, 0.040, new double[] {0.82, 0.69, 0.53, 0.44}, new double[] {
        .294, .553, .749, .861, .927, .985, .996, .902, .802, .709, .621, .548
    });

    private static final double[] DEPTHS_CM = {0, 0.5, 1, 1.5, 2, 3, 5, 10, 15, 20, 25, 30};
    private static final double[] SIDES_CM = {4, 5, 10, 15, 20, 30};
    private static final double[] OUTPUTS = {0.93, 0.95, 1, 1.03, 1.06, 1.09};

    final double peakDepthCm;
    /** Beyond the peak, a field of side s has the tissue-maximum ratio of 10 cm times (s / 10 cm)^(this * cm beyond). */
    final double scatterPerCm;

    final double penumbraSigmaMm;
    /** The slope of the depth dose at 10 cm. */
    final double attenuationPerCm;

    private final int megavolts;
    private final double[] wedgeFactors;
    private final double[] ratios;

    Energy(
            int megavolts,
            double peakDepthCm,
            double scatterPerCm,
            double penumbraSigmaMm,
            double attenuationPerCm,
            double[] wedgeFactors,
            double[] ratios) {
        this.megavolts = megavolts;
        this.peakDepthCm = peakDepthCm;
        this.scatterPerCm = scatterPerCm;
        this.penumbraSigmaMm = penumbraSigmaMm;
        this.attenuationPerCm = attenuationPerCm;
        this.wedgeFactors = wedgeFactors;
        this.ratios = ratios;
    }

    public static Energy of(int megavolts) {
        return Arrays.stream(values())
                .filter(energy -> energy.megavolts == megavolts)
                .findFirst()
                .orElseThrow(() -> new BadInputException("the energies are 6, 15 and 18 MV, not " + megavolts));
    }

    public int megavolts() {
        return megavolts;
    }

    /** For a field of 10 x 10 cm. Past the table, the decay of its last step goes on. */
    double tissueMaximumRatio(double depthCm) {
        int last = ratios.length - 1;
        if (depthCm > DEPTHS_CM[last]) {
            return ratios[last]
                    * StrictMath.pow(
                            ratios[last] / ratios[last - 1],
                            (depthCm - DEPTHS_CM[last]) / (DEPTHS_CM[last] - DEPTHS_CM[last - 1]));
        }
        return Tables.interpolate(DEPTHS_CM, ratios, depthCm);
    }

    static double output(double sideCm) {
        return Tables.interpolate(SIDES_CM, OUTPUTS, sideCm);
    }

    double wedgeFactor(int degrees) {
        return degrees == 0 ? 1 : wedgeFactors[degrees / Wedge.STEP - 1];
    }
}
