package dev.weft.study.model.machine;

import dev.weft.BadInputException;

/**
 * The parameters of LogP, and with {@code gapMicrosPerByte} of LogGP.
 *
 * @param latencyMicros L, what the overheads leave of a short message's time. It is negative if they overlap.
 * @param gapMicros g, between short messages
 * @param gapMicrosPerByte G, within a long message
 */
public record LogP(
        double latencyMicros,
        double sendOverheadMicros,
        double receiveOverheadMicros,
        double gapMicros,
        double gapMicrosPerByte) {
    public LogP {
        if (!(sendOverheadMicros >= 0 && receiveOverheadMicros >= 0 && gapMicros >= 0 && gapMicrosPerByte >= 0)) {
            throw new BadInputException("LogP's overheads and gaps cannot be negative");
        }
    }

    /** From the start of the first send to the end of the last receive. */
    public double micros(int messages, long bytes) {
        return sendOverheadMicros
                + latencyMicros
                + receiveOverheadMicros
                + (messages - 1) * gapMicros
                + (double) (messages * Math.max(0, bytes - 1)) * gapMicrosPerByte;
    }
}
