package dev.weft.memory.access;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Keeps a slow path out of its caller's compiled code. Inlined at each view or element access, the protocol would use
 * up the compiler's budget for the user's method, whose inner loop would then make real calls and run several times
 * slower. The compiler cannot see through a method handle that is not a constant.
 */
public final class OutOfLine {
    @SuppressWarnings({"FieldCanBeFinal", "NonFinalStaticField"})
    private static MethodHandle call = find();

    private OutOfLine() {}

    private static MethodHandle find() {
        try {
            return MethodHandles.publicLookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Runnable has no run method", impossible);
        }
    }

    public static void run(Runnable action) {
        try {
            call.invokeExact(action);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}
