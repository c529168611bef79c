package dev.weft.trace;

import org.jspecify.annotations.Nullable;

/** Finds the user's own line in a stack: the innermost frame that is neither the JDK's nor Weft's. */
public final class UserCode {
    private UserCode() {}

    /** The calling line as {@code Heat.java:23}, or null on a thread that runs none of the user's code. It takes microseconds. */
    public static @Nullable String here() {
        return line(new Throwable().getStackTrace());
    }

    public static @Nullable String line(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (contains(frame)) {
                return frame.getFileName() == null
                        ? frame.getClassName() + "." + frame.getMethodName()
                        : frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return null;
    }

    public static boolean contains(StackTraceElement frame) {
        String module = frame.getModuleName();
        String type = frame.getClassName();
        boolean jdk = module != null && (module.startsWith("java.") || module.startsWith("jdk."));
        return !jdk && !type.contains("$$Lambda") && !type.startsWith("dev.weft.launch.") && !isRuntime(type);
    }

    private static boolean isRuntime(String className) {
        try {
            return className.startsWith("dev.weft.")
                    && Class.forName(className, false, UserCode.class.getClassLoader())
                                    .getProtectionDomain()
                            == UserCode.class.getProtectionDomain();
        } catch (ClassNotFoundException ofAnotherLoader) {
            return false;
        }
    }
}
