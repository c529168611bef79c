package dev.weft.message.algorithm;

import java.util.ArrayList;
import java.util.List;

/**
 * How an exchange is carried out: one of the 14 protocols of Worley's PSTSWM study, and how far it overlaps.
 *
 * @param ordered whether one side sends first and the other receives first
 * @param option 0 simple, 1 nonblocking send, 2 nonblocking receive, 3 both, 4 ready send, 5 nonblocking ready send,
 *     6 sendrecv if unordered and synchronous if ordered
 */
public record Protocol(boolean ordered, int option, Overlap overlap) {
    public static final Protocol DEFAULT = new Protocol(false, 3, Overlap.FULL);

    /** How early receives are posted, and how long waits are put off. */
    public enum Overlap {
        NONE(""),
        /** By one exchange. */
        MODEST(":overlap"),
        /** As far as the data allows. */
        FULL(":OVERLAP");

        private final String suffix;

        Overlap(String suffix) {
            this.suffix = suffix;
        }
    }

    public Protocol {
        if (option < 0 || option > 6) {
            throw new IllegalArgumentException("a protocol's option is 0 to 6, not " + option);
        }
    }

    /** The 14 protocols in each of their three forms. */
    public static List<Protocol> all() {
        List<Protocol> all = new ArrayList<>();
        for (Overlap overlap : Overlap.values()) {
            for (int index = 0; index < 14; index++) {
                all.add(new Protocol(index >= 7, index % 7, overlap));
            }
        }
        return all;
    }

    /** Reads what {@link #toString} writes: {@code 1,6} or {@code 0,3:overlap} or {@code 0,3:OVERLAP}. */
    public static Protocol parse(String text) {
        String bare = text.replaceAll("[()\\s]", "");
        return all().stream()
                .filter(protocol -> protocol.toString().equals(bare))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("'" + text + "' is no protocol: write 0 (unordered) or 1"
                                + " (ordered), a comma and an option from 0 to 6, then perhaps :overlap or :OVERLAP"));
    }

    @Override
    public String toString() {
        return (ordered ? "1," : "0,") + option + overlap.suffix;
    }
}
