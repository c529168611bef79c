package dev.weft.launch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A small process that ends an mpiexec should the launcher be killed, which it sees as the end of its input. It also
 * sends the signal that Java cannot: SIGUSR1, which mpiexec passes on to every rank without ending the job. Last, it
 * removes what a library may leave after a failure: Open MPI's folder, and MPICH's segment. That has a random name,
 * but a live job keeps its own open or mapped.
 */
final class MpiexecGuard {
    private static final String SCRIPT = """
            start=$(date +%s) warned=
            read -r pid && [ "$pid" -gt 0 ] || exit
            while read -r order && [ "$order" = warn ]; do warned=1; kill -USR1 $pid; done
            if [ -z "$order" ] && kill -USR1 $pid && sleep $1 && kill -TERM $pid; then
              for look in $(seq 25); do kill -0 $pid && sleep 0.02; done
            fi
            for folder in "${TMPDIR:-/tmp}"/ompi.*/pid.$pid; do
              [ -O "$folder" ] && rm -rf "$folder" && rmdir "${folder%/*}"
            done
            [ -O "${TMPDIR:-/tmp}/ompi.$pid" ] && rm -rf "${TMPDIR:-/tmp}/ompi.$pid"
            [ -n "$warned" ] || [ -z "$order" ] || exit
            is_open() {
              for fd in /proc/[0-9]*/fd/*; do [ "$fd" -ef "$1" ] && return; done
              grep -qsF "/${1##*/}" /proc/[0-9]*/maps
            }
            for segment in /dev/shm/mpich_shar_tmp* /dev/shm/mpich_shm_*; do
              [ -O "$segment" ] && [ "$(stat -c %Y "$segment")" -ge $start ] || continue
              for look in 1 2 3; do
                is_open "$segment" || { rm -f "$segment"; break; }
                sleep 0.05
              done
            done
            """;

    private final Process process;

    /** It starts before mpiexec, which would otherwise be unguarded meanwhile. */
    MpiexecGuard(Duration grace) throws IOException {
        List<String> words = new ArrayList<>(Mpiexec.ownSession());
        words.addAll(List.of(
                "sh",
                "-c",
                SCRIPT,
                "weft-guard",
                String.valueOf(grace.plusMillis(100).toMillis() / 1e3)));
        process = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    void watch(Process mpiexec) {
        tell(String.valueOf(mpiexec.pid()));
    }

    /** Tells the ranks to run their abort hooks and exit. */
    void warnRanks() {
        tell("warn");
    }

    /** Once mpiexec has ended. */
    void dismiss() throws InterruptedException {
        tell("done");
        process.waitFor();
    }

    private void tell(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(US_ASCII));
            process.getOutputStream().flush();
        } catch (IOException guardGone) {
            // The ranks are then ended without warning.
        }
    }
}
