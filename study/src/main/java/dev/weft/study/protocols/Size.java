package dev.weft.study.protocols;

import dev.weft.BadInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A size per process: that of a problem on a grid of processes, such as T42L16 on 8x8. */
public record Size(int truncation, int levels, int px, int py) {
    private static final Pattern FORM = Pattern.compile(
            "(?i)\\s*T([1-9]\\d{0,2})\\s*L([1-9]\\d{0,2})\\s*(?:@|on)\\s*([1-9]\\d{0,2})\\s*[x×]\\s*([1-9]\\d{0,2})\\s*");

    public static Size parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new BadInputException("'" + text + "' is no size per process; write one such as T42L16@8x8");
        }
        int[] numbers = IntStream.rangeClosed(1, 4)
                .map(group -> Integer.parseInt(parts.group(group)))
                .toArray();
        return new Size(numbers[0], numbers[1], numbers[2], numbers[3]);
    }

    double pointsPerProcess() {
        return (double) TimedModel.points(truncation) * levels / (px * py);
    }

    @Override
    public String toString() {
        return "T" + truncation + "L" + levels + "@" + px + "x" + py;
    }
}
