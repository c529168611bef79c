package dev.weft.apps.mri;

/** Which way an {@link Operator} is applied. */
enum Direction {
    ADJOINT,
    FORWARD;

    int inputLength(Model model) {
        return 2
                * (this == ADJOINT
                        ? model.acquisition().points()
                        : model.field().pixels());
    }

    int outputLength(Model model) {
        return 2
                * (this == ADJOINT
                        ? model.field().pixels()
                        : model.acquisition().points());
    }
}
