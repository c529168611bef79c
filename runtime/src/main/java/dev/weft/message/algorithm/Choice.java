package dev.weft.message.algorithm;

/** An algorithm with the protocol of its exchanges. */
public record Choice(Algorithm algorithm, Protocol protocol) {
    /** Reads what {@link #toString} writes. The protocol may be left out. */
    public static Choice parse(String text) {
        String[] words = text.strip().split("\\s+", 2);
        return new Choice(Algorithm.named(words[0]), words.length == 1 ? Protocol.DEFAULT : Protocol.parse(words[1]));
    }

    @Override
    public String toString() {
        return algorithm + " " + protocol;
    }
}
