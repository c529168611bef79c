package dev.weft.engine.mpi;

/** What differs between the three binary interfaces of MPI. */
public enum Abi {
    OPEN_MPI("Open MPI", 8, 24, 0, -1, -1, 1, 3, 0, 15),
    MPICH("MPICH", 4, 20, 8, -2, -1, -1, 3, 0x64400001, 14),
    STANDARD("MPI standard", 8, 32, 0, -1, -2, 1, 4096, 501, 15);

    static final int UNDEFINED = -32766;

    final int handleBytes;
    final int statusBytes;
    /** Where a status has its source, which its tag and its error follow. */
    final int statusSource;

    final int anySource;
    final int anyTag;
    final long inPlace;
    final int threadMultiple;
    final int tagBoundKey;
    final int truncated;
    private final String title;

    Abi(
            String title,
            int handleBytes,
            int statusBytes,
            int statusSource,
            int anySource,
            int anyTag,
            long inPlace,
            int threadMultiple,
            int tagBoundKey,
            int truncated) {
        this.title = title;
        this.handleBytes = handleBytes;
        this.statusBytes = statusBytes;
        this.statusSource = statusSource;
        this.anySource = anySource;
        this.anyTag = anyTag;
        this.inPlace = inPlace;
        this.threadMultiple = threadMultiple;
        this.tagBoundKey = tagBoundKey;
        this.truncated = truncated;
    }

    @Override
    public String toString() {
        return title;
    }
}
