package dev.weft.cli;

import dev.weft.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Numbers of bytes, as users type them. */
final class Sizes {
    private Sizes() {}

    /** A size such as 4096, 64k, 512m or 8GiB. */
    static long parse(String size) {
        Matcher parts = Pattern.compile("(?i)([1-9]\\d{0,11})\\s*([kmg]?)i?b?").matcher(size.strip());
        if (!parts.matches()) {
            throw new BadInputException("'" + size + "' is no size; write a number of bytes, or one with k, m or g");
        }
        String unit = parts.group(2).toLowerCase(Locale.ROOT);
        return Math.multiplyExact(
                Long.parseLong(parts.group(1)), 1L << (unit.isEmpty() ? 0 : 10 * ("kmg".indexOf(unit) + 1)));
    }

    /** Sizes, and ranges of them that double. */
    static List<Long> parse(List<String> words) {
        List<Long> sizes = new ArrayList<>();
        for (String word : words) {
            String[] ends = word.split("\\.\\.", 2);
            if (word.strip().equals("0")) {
                sizes.add(0L);
                continue;
            }
            long first = parse(ends[0]);
            long last = parse(ends[ends.length - 1]);
            if (first > last) {
                throw new BadInputException("the sizes " + word + " run backwards");
            }
            LongStream.iterate(first, size -> size > 0 && size < last, size -> 2 * size)
                    .forEach(sizes::add);
            sizes.add(last);
        }
        return sizes;
    }
}
