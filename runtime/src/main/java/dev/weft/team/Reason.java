package dev.weft.team;

/** Why a thread is at a barrier. All must give the same reason, or one of them has skipped a barrier. */
enum Reason {
    FORK("the start of a region"),
    JOIN("the end of the region"),
    BARRIER("a barrier"),
    LOOP("the end of a loop"),
    SINGLE("the end of a single"),
    REDUCTION("a reduction");

    static final Reason[] ALL = values();
    private final String place;

    Reason(String place) {
        this.place = place;
    }

    @Override
    public String toString() {
        return place;
    }
}
