package dev.weft.study.bench;

/** Known bytes, for checking that a message arrived whole. */
final class BytePattern {
    private BytePattern() {}

    /** A sender gets the pattern, and a receiver something that differs from it in every byte. */
    static void prepare(byte[] bytes, boolean sends) {
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (sends ? at(i) : ~at(i));
        }
    }

    static void check(byte[] bytes, String benchmark, int rank) {
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] != at(i)) {
                throw new IllegalStateException(
                        benchmark + " gave rank " + rank + " a wrong byte at " + i + " of " + bytes.length);
            }
        }
    }

    private static byte at(int index) {
        return (byte) ((index * 0x9E3779B9) >>> 24);
    }
}
