package dev.weft.system;

import java.nio.file.Path;
import java.util.List;

/** Starts of a command that give the rest a /dev/shm of its own, so that nothing is left in the machine's. */
final class OwnSharedMemory {
    private OwnSharedMemory() {}

    /** The size is such as 64m. */
    static List<?> ofSize(String size) {
        return mounting("-t tmpfs tmpfs -o", "size=" + size);
    }

    static List<?> in(Path folder) {
        return mounting("--bind", folder);
    }

    private static List<?> mounting(String options, Object last) {
        Needs.root();
        return List.of(
                Needs.program("unshare"),
                "--mount",
                "sh",
                "-c",
                "mount " + options + " \"$0\" /dev/shm && exec \"$@\"",
                last);
    }
}
