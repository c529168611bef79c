package dev.weft.common;

import dev.weft.BadInputException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Quantities as users type them, such as {@code 384mm} or {@code 4.6 ms}. A number without a unit is refused. */
public enum Unit {
    METRES(Map.of("m", 1.0, "cm", 1e-2, "mm", 1e-3, "um", 1e-6, "µm", 1e-6)),
    SECONDS(Map.of("d", 86400.0, "h", 3600.0, "min", 60.0, "s", 1.0, "ms", 1e-3, "us", 1e-6, "µs", 1e-6, "ns", 1e-9)),
    HERTZ(Map.of("Hz", 1.0, "kHz", 1e3, "rad/s", 1 / (2 * Math.PI))),
    GRAY(Map.of("Gy", 1.0, "cGy", 1e-2));

    private static final Pattern QUANTITY =
            Pattern.compile("\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,2})?)\\s*(\\S*)\\s*");

    private final Map<String, Double> factors = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Unit(Map<String, Double> factors) {
        this.factors.putAll(factors);
    }

    /** The value in this unit. {@code what} names the option or the field, for the message. */
    public double parse(String what, String text) {
        Matcher parts = QUANTITY.matcher(text);
        Double factor = parts.matches() ? factors.get(parts.group(2)) : null;
        if (factor == null) {
            throw new BadInputException(what + " needs a number with a unit (" + String.join(", ", factors.keySet())
                    + "), not '" + text + "'");
        }
        return Double.parseDouble(parts.group(1)) * factor;
    }
}
