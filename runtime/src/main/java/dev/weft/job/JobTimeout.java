package dev.weft.job;

import java.io.Serial;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** A job has outlasted its time limit. */
public final class JobTimeout extends TimeoutException {
    @Serial
    private static final long serialVersionUID = 1;

    JobTimeout(Duration limit, String threads) {
        super(headline(limit) + "\n" + threads);
    }

    public static String headline(Duration limit) {
        return "the job timed out after " + Settings.show(limit) + ". This is what its threads were doing:";
    }
}
