package dev.weft.memory.coherence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.ElementType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * What all nodes know of an array.
 *
 * @param home a node, or {@link #BLOCKS} or {@link #ROUND_ROBIN}
 * @param patience how many updates with no use between make a holder drop a page, or 0 if it never does
 */
public record RegionSpec(int id, String name, ElementType type, long[] shape, int pageShift, int home, int patience) {
    public static final int BLOCKS = -1;
    public static final int ROUND_ROBIN = -2;

    public long length() {
        return Arrays.stream(shape).reduce(1, Math::multiplyExact);
    }

    public int pages() {
        return Math.toIntExact(Math.ceilDiv(length() << type.shift(), 1L << pageShift));
    }

    public long homeBytes(int node, int nodes) {
        long pages = pages();
        long share = switch (home) {
            case BLOCKS -> firstOfBlock(node + 1, nodes) - firstOfBlock(node, nodes);
            case ROUND_ROBIN -> Math.ceilDiv(pages - node, nodes);
            default -> home == node ? pages : 0;
        };
        return share << pageShift;
    }

    long firstOfBlock(int node, int nodes) {
        return Math.ceilDiv((long) pages() * node, nodes);
    }

    byte[] encode() {
        byte[] text = name.getBytes(UTF_8);
        ByteBuffer bytes = ByteBuffer.allocate(24 + 8 * shape.length + text.length);
        bytes.putInt(id)
                .putInt(type.ordinal())
                .putInt(pageShift)
                .putInt(home)
                .putInt(patience)
                .putInt(shape.length);
        Arrays.stream(shape).forEach(bytes::putLong);
        return bytes.put(text).array();
    }

    static RegionSpec decode(byte[] encoded) {
        ByteBuffer bytes = ByteBuffer.wrap(encoded);
        int id = bytes.getInt();
        ElementType type = ElementType.at(bytes.getInt());
        int pageShift = bytes.getInt();
        int home = bytes.getInt();
        int patience = bytes.getInt();
        long[] shape = LongStream.generate(bytes::getLong).limit(bytes.getInt()).toArray();
        String name = new String(encoded, bytes.position(), bytes.remaining(), UTF_8);
        return new RegionSpec(id, name, type, shape, pageShift, home, patience);
    }
}
