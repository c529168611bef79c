package dev.weft.team;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Lets a body's checked exception pass through methods that declare none, so that it stays the first cause. */
final class Unchecked {
    private Unchecked() {}

    static <T extends @Nullable Object> T get(Callable<T> body) {
        try {
            return body.call();
        } catch (Exception thrown) {
            throw rethrow(thrown);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <E extends Throwable> RuntimeException rethrow(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
