package dev.weft.study.flush;

/** How the consumers of {@link FlushStudy} wait for the producer's flag. */
public enum Consumers {
    /** Their nodes wait at the closing barrier. */
    NONE("no consumers"),
    /** A flush also drops the copy of the flag's page, so that every look fetches it again. */
    REFRESH("diff and refresh"),
    /** They keep the page, and its home tells them of a change. This is Weft's own flush. */
    OBSERVERS("observers");

    private final String label;

    Consumers(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
