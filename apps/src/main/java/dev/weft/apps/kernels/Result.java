package dev.weft.apps.kernels;

import dev.weft.common.Style;
import dev.weft.common.Table;
import java.util.List;
import java.util.Locale;

/**
 * A timed and checked run of a kernel.
 *
 * @param threads of all nodes together
 * @param seconds the median of the timed runs
 * @param mops millions of the kernel's operations per second
 */
public record Result(
        String kernel,
        String problem,
        Style style,
        int nodes,
        int threads,
        boolean verified,
        double seconds,
        double mops,
        List<Check> checks) {
    /** Fails the job if the answer is wrong. */
    public Result requireVerified() {
        if (!verified) {
            throw new IllegalStateException(kernel + " gave a wrong answer: "
                    + checks.stream().filter(check -> !check.passed()).toList());
        }
        return this;
    }

    /** For a terminal. It lists the checks only if one has failed. */
    public String text() {
        String summary = String.format(
                Locale.ROOT,
                "%s, %s, %s style, %d node%s, %d thread%s in all%n%.4g s, %.0f Mop/s, %s%n",
                kernel,
                problem,
                style,
                nodes,
                nodes == 1 ? "" : "s",
                threads,
                threads == 1 ? "" : "s",
                seconds,
                mops,
                verified ? "verified" : "NOT VERIFIED");
        if (verified) {
            return summary;
        }
        Table table = new Table("check", "value", "reference", "passed");
        checks.forEach(check -> table.add(
                check.name(), String.valueOf(check.value()), String.valueOf(check.reference()), check.passed()));
        return summary + table;
    }
}
