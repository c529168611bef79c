package dev.weft.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.Underway;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What one JVM tells the others about itself, several times a second.
 *
 * @param round counts its looks
 * @param quietSince the round since which nothing in it has changed and no thread could go on; {@code round} if busy
 * @param patience for how many rounds that must hold before it can be believed
 * @param waits whether one of its threads waits in Weft
 * @param text what its threads wait for, once they have for a while
 */
record NodeStatus(
        int node,
        String host,
        long round,
        long quietSince,
        int patience,
        boolean finished,
        boolean waits,
        List<Underway> underway,
        String text) {
    /** Below the size up to which MPI libraries send without waiting for the receiver. */
    static final int LONGEST = 3900;

    static final int MOST_UNDERWAY = 16;

    private static final int LONGEST_TEXT = 3200;

    boolean isQuiet() {
        return finished || quietSince < round;
    }

    byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(LONGEST).putInt(node);
        putText(bytes, host, 255);
        bytes.putLong(round).putLong(quietSince).putInt(patience);
        putFlags(bytes, finished, waits).putInt(underway.size());
        for (Underway operation : underway) {
            putFlags(bytes, operation.sends(), operation.receives())
                    .putInt(operation.tag())
                    .putLong(operation.bytes());
        }
        putText(bytes, text, LONGEST_TEXT);
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    static NodeStatus decode(ByteBuffer bytes) {
        return new NodeStatus(
                bytes.getInt(),
                text(bytes),
                bytes.getLong(),
                bytes.getLong(),
                bytes.getInt(),
                bytes.get() != 0,
                bytes.get() != 0,
                underway(bytes),
                text(bytes));
    }

    private static ByteBuffer putFlags(ByteBuffer bytes, boolean first, boolean second) {
        return bytes.put((byte) (first ? 1 : 0)).put((byte) (second ? 1 : 0));
    }

    private static void putText(ByteBuffer bytes, String text, int longest) {
        byte[] encoded = text.getBytes(UTF_8);
        if (encoded.length > longest) {
            encoded = Arrays.copyOf(encoded, longest);
            System.arraycopy("...\n".getBytes(UTF_8), 0, encoded, longest - 4, 4);
        }
        bytes.putInt(encoded.length).put(encoded);
    }

    private static String text(ByteBuffer bytes) {
        byte[] encoded = new byte[bytes.getInt()];
        bytes.get(encoded);
        return new String(encoded, UTF_8);
    }

    private static List<Underway> underway(ByteBuffer bytes) {
        List<Underway> operations = new ArrayList<>();
        for (int left = bytes.getInt(); left > 0; left--) {
            operations.add(new Underway(bytes.get() != 0, bytes.get() != 0, bytes.getInt(), bytes.getLong()));
        }
        return operations;
    }
}
