package dev.weft.trace;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A job's trace. While it runs, each node records in the folder {@code FILE.parts}; at its end they become the file. */
public final class TraceFile {
    private static final Duration LONGEST_MERGE = Duration.ofSeconds(30);

    private final Path file;
    private final Path parts;
    private final Path claimed;

    public TraceFile(Path file) {
        this.file = file;
        parts = file.resolveSibling(file.getFileName() + ".parts");
        claimed = file.resolveSibling(file.getFileName() + ".merging");
    }

    /** Starts one node's part, which keeps about so many events. */
    public Recording record(int node, long events) {
        try {
            return new Recording(Files.createDirectories(parts).resolve("node-" + node), node, events);
        } catch (IOException cause) {
            throw new UncheckedIOException("cannot write the trace in " + parts, cause);
        }
    }

    /** Whether a job was killed before it could make the file. */
    public boolean hasParts() {
        return Files.isDirectory(parts);
    }

    /** Removes what a killed job has left. */
    public void clear() throws IOException {
        delete(parts);
        delete(claimed);
    }

    /** Writes the file from the parts of the first nodes, and removes them. Of several callers one does it, and the others wait. */
    public void merge(int nodes) {
        try {
            if (claim()) {
                write(nodes);
            }
            for (long start = System.nanoTime();
                    Files.exists(claimed) && System.nanoTime() - start < LONGEST_MERGE.toNanos(); ) {
                LockSupport.parkNanos(10_000_000);
            }
        } catch (IOException cause) {
            throw new UncheckedIOException("cannot write the trace " + file + ": " + cause.getMessage(), cause);
        }
    }

    private boolean claim() throws IOException {
        try {
            Files.move(parts, claimed, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (NoSuchFileException taken) {
            return false;
        }
    }

    private void write(int nodes) throws IOException {
        List<Part> recorded = new ArrayList<>();
        Path whole = claimed.resolve("node-all");
        try {
            for (Path path : list(claimed)) {
                Part part = Part.read(path);
                if (part != null && part.node() < nodes) {
                    recorded.add(part);
                }
            }
            recorded.sort(Comparator.comparingInt(Part::node));
            try (OutputStream out = Files.newOutputStream(whole)) {
                new TraceJson(recorded, out).write();
            }
            Files.move(whole, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            Files.deleteIfExists(whole);
            Files.move(claimed, parts, StandardCopyOption.ATOMIC_MOVE);
            throw failure;
        }
        delete(claimed);
    }

    private static List<Path> list(Path folder) throws IOException {
        List<Path> paths = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "node-*")) {
            entries.forEach(paths::add);
        }
        return paths;
    }

    /** Only Weft's own files, should the folder be somebody else's. */
    private static void delete(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            for (Path part : list(folder)) {
                Files.deleteIfExists(part);
            }
            Files.deleteIfExists(folder);
        }
    }
}
