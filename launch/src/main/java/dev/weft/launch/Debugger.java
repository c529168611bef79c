package dev.weft.launch;

import dev.weft.BadInputException;
import dev.weft.job.Settings;
import org.jspecify.annotations.Nullable;

/** The rank that waits for a debugger, and the port on its host where it listens. */
public record Debugger(int rank, int port) {
    private static final int USUAL_PORT = 5005;

    /** From {@code RANK} or {@code RANK:PORT}. */
    public static Debugger parse(String text, int nodes) {
        String[] parts = text.split(":", -1);
        if (!text.matches("\\d{1,9}(:\\d{1,5})?")
                || Integer.parseInt(parts[0]) >= nodes
                || (parts.length > 1 && Integer.parseInt(parts[1]) > 0xffff)) {
            throw new BadInputException("--debug needs a rank from 0 to " + (nodes - 1)
                    + ", or a rank and a port such as 0:" + USUAL_PORT + ", not '" + text + "'");
        }
        return new Debugger(Integer.parseInt(parts[0]), parts.length > 1 ? Integer.parseInt(parts[1]) : USUAL_PORT);
    }

    static @Nullable Debugger of(JobSpec job) {
        String text = job.settings().text(Settings.DEBUG);
        return text == null ? null : parse(text, job.nodeCount());
    }

    /** On the loopback address alone, as whoever connects can run any code. */
    String jvmOption() {
        return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=localhost:" + port;
    }
}
