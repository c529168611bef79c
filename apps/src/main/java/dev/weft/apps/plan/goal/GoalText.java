package dev.weft.apps.plan.goal;

import dev.weft.BadInputException;
import dev.weft.common.Unit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Doses and goals as a clinic writes them: {@code 200 cGy/fraction}, {@code D95 >= 95%}, {@code V20Gy <= 30%}. */
final class GoalText {
    /** No course of external beams comes near it, so a larger figure is in cGy. */
    private static final double HIGHEST_GRAY = 200;

    private static final String NUMBER = "(\\d+\\.?\\d*|\\.\\d+)";
    private static final Pattern BOUND = Pattern.compile("([^<>≤≥]+)(<=?|>=?|≤|≥)([^<>≤≥]+)");
    private static final Pattern VOLUME = Pattern.compile(NUMBER + "(%|cc|cm3)");
    private static final Pattern DOSE_AT_VOLUME = Pattern.compile("d" + NUMBER + "(%|cc|cm3)?");
    private static final Pattern PERCENTAGE = Pattern.compile(NUMBER + "%");
    private static final Pattern PER_FRACTION = Pattern.compile("(?i)(.*)(?:/|per)\\s*(?:fraction|fx)\\s*");

    private final int fractions;

    /** With 0 fractions, their number is unknown. */
    GoalText(int fractions) {
        this.fractions = fractions;
    }

    /** In Gy over the whole course. */
    double dose(String what, String text) {
        Matcher perFraction = PER_FRACTION.matcher(text);
        boolean isFraction = perFraction.matches();
        if (isFraction && fractions == 0) {
            throw new BadInputException(
                    what + " is given per fraction, so the file must say how many there are, such as fractions = 35");
        }
        double gray =
                isFraction ? fractions * Unit.GRAY.parse(what, perFraction.group(1)) : Unit.GRAY.parse(what, text);
        if (gray < 0 || gray > HIGHEST_GRAY) {
            throw new BadInputException(
                    what + " comes to " + Statistic.plain(gray) + " Gy over the course, which is not between 0 and "
                            + Statistic.plain(HIGHEST_GRAY) + (gray < 0 ? "" : ". Is it in cGy?"));
        }
        return gray;
    }

    /** A dose in percent refers to the prescription. */
    Goal goal(String what, String text, double prescription, double weight) {
        Matcher parts = BOUND.matcher(text.toLowerCase(Locale.ROOT).replaceAll("[\\s_]", ""));
        if (!parts.matches()) {
            throw unreadable(what, text);
        }
        String left = parts.group(1);
        String right = parts.group(3);
        boolean atLeast = ">≥".indexOf(parts.group(2).charAt(0)) >= 0;
        String where = what + " '" + text + "'";
        Matcher volume = VOLUME.matcher(right);
        if (left.startsWith("v") && volume.matches()) {
            // "At most 30% gets 20 Gy" is "the hottest 30% ends at 20 Gy or less".
            return new Goal(statistic(volume), atLeast, doseOrShare(where, left.substring(1), prescription), weight);
        }
        Matcher hottest = DOSE_AT_VOLUME.matcher(left);
        Statistic statistic = switch (left) {
            case "min", "dmin", "minimum" -> Statistic.MINIMUM;
            case "max", "dmax", "maximum" -> Statistic.MAXIMUM;
            case "mean", "dmean" -> Statistic.MEAN;
            default -> {
                if (!hottest.matches()) {
                    throw unreadable(what, text);
                }
                yield statistic(hottest);
            }
        };
        return new Goal(statistic, atLeast, doseOrShare(where, right, prescription), weight);
    }

    private double doseOrShare(String what, String text, double prescription) {
        Matcher share = PERCENTAGE.matcher(text);
        return share.matches() ? prescription * Double.parseDouble(share.group(1)) / 100 : dose(what, text);
    }

    private static Statistic statistic(Matcher volume) {
        double amount = Double.parseDouble(volume.group(1));
        return volume.group(2) == null || volume.group(2).equals("%")
                ? Statistic.percent(amount)
                : Statistic.cc(amount);
    }

    private static BadInputException unreadable(String what, String text) {
        return new BadInputException(
                what + " '" + text
                        + "' is no goal. Write one like min >= 60 Gy, max <= 45 Gy, mean <= 2600 cGy, D95 >= 95%, D0.1cc <= 50 Gy or V20Gy <= 30%");
    }
}
