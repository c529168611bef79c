package dev.weft.study.model.machine;

import dev.weft.BadInputException;
import java.util.List;

/**
 * A time that is α + βn piecewise. Between two pieces it is interpolated, since the switch could be anywhere there.
 *
 * @param pieces by ascending size. The first also covers smaller sizes, and the last larger ones.
 */
public record Curve(List<Piece> pieces) {
    /** What costs nothing, or was not measured. */
    public static final Curve FREE = line(0, 0);

    /** α + βn, between the least and the greatest size that it was fitted to. */
    public record Piece(long fromBytes, long toBytes, double alphaMicros, double betaMicrosPerByte) {
        public double micros(long bytes) {
            return alphaMicros + betaMicrosPerByte * (double) bytes;
        }
    }

    public Curve {
        if (pieces.isEmpty()) {
            throw new BadInputException("a curve needs at least one piece");
        }
        long end = -1;
        for (Piece piece : pieces) {
            if (piece.fromBytes <= end
                    || piece.toBytes < piece.fromBytes
                    || !(piece.betaMicrosPerByte >= 0)
                    || !(piece.micros(end < 0 ? 0 : piece.fromBytes) >= 0)
                    || Double.isInfinite(piece.micros(1))) {
                throw new BadInputException(
                        "a curve's pieces must ascend without overlap, and give times that are not negative and do not fall: "
                                + piece);
            }
            end = piece.toBytes;
        }
        pieces = List.copyOf(pieces);
    }

    public static Curve line(double alphaMicros, double betaMicrosPerByte) {
        return new Curve(List.of(new Piece(0, 0, alphaMicros, betaMicrosPerByte)));
    }

    public double micros(long bytes) {
        int index = indexOf(bytes);
        Piece piece = pieces.get(index);
        if (index == 0 || bytes >= piece.fromBytes) {
            return piece.micros(bytes);
        }
        Piece before = pieces.get(index - 1);
        double part = (double) (bytes - before.toBytes) / (double) (piece.fromBytes - before.toBytes);
        return (1 - part) * before.micros(before.toBytes) + part * piece.micros(piece.fromBytes);
    }

    /** The part of the time that grows when a link is shared. */
    public double wireMicros(long bytes) {
        return Math.min(micros(bytes), pieces.get(indexOf(bytes)).betaMicrosPerByte * (double) bytes);
    }

    private int indexOf(long bytes) {
        int index = 0;
        while (index < pieces.size() - 1 && bytes > pieces.get(index).toBytes) {
            index++;
        }
        return index;
    }
}
