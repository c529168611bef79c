package dev.weft.apps.kernels.lu;

/** The two halves of a step. */
enum Sweep {
    FORWARD(1),
    BACKWARD(-1);

    /** The way that i, j and k run. */
    final int sign;

    Sweep(int sign) {
        this.sign = sign;
    }

    /** The index that comes at a turn, when this sweep goes through a range. */
    int pick(int turn, int from, int to) {
        return this == FORWARD ? from + turn : to - 1 - turn;
    }
}
