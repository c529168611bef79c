package dev.weft.launch;

import dev.weft.job.MappedBulletin;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The memory that a local job's processes share: a file that only this user can read, and that nothing outlives. */
final class BoardFile implements AutoCloseable {
    private static final Path SHARED_MEMORY = Path.of("/dev/shm");

    private final FileChannel channel;
    private final Path file;
    private Path path;

    BoardFile(int nodes) throws IOException {
        Path folder = folder();
        long bytes = MappedBulletin.fileBytes(nodes);
        try {
            file = Files.createTempFile(folder, "weft-", "");
            path = file;
            channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
        } catch (IOException cause) {
            throw new IOException("cannot create a file in " + folder + ": " + cause.getMessage(), cause);
        }
        try {
            unlinkIfReachable();
            // Writing claims the space now. A hole would be a SIGBUS later, once the folder is full.
            ByteBuffer zeros = ByteBuffer.allocate(1 << 20);
            while (channel.position() < bytes) {
                channel.write(zeros.clear().limit((int) Math.min(zeros.capacity(), bytes - channel.position())));
            }
        } catch (IOException cause) {
            close();
            throw new IOException(
                    nodes + " nodes need " + Math.ceilDiv(bytes, 1 << 20) + " MiB in " + folder + " ("
                            + cause.getMessage()
                            + "). Free some there, or enlarge it; for a container, with --shm-size.",
                    cause);
        }
    }

    static Path folder() {
        return Files.isDirectory(SHARED_MEMORY) ? SHARED_MEMORY : Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** On Linux the ranks can open it through this process, so it needs no name that a kill would leave behind. */
    private void unlinkIfReachable() throws IOException {
        File[] descriptors = new File("/proc/" + ProcessHandle.current().pid() + "/fd").listFiles();
        for (File descriptor : descriptors == null ? new File[0] : descriptors) {
            if (descriptor.getCanonicalPath().equals(file.toRealPath().toString())) {
                path = descriptor.toPath();
                Files.delete(file);
                return;
            }
        }
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(file);
    }
}
