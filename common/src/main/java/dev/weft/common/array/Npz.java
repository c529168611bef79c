package dev.weft.common.array;

import dev.weft.common.InputFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** NumPy's .npz: a zip file of .npy files. */
final class Npz implements Archive {
    private static final String ENDING = ".npy";

    @Override
    public List<String> names(Path file) throws IOException {
        List<String> names = new ArrayList<>();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (name.endsWith(ENDING) && Npy.isNumeric(zip.getInputStream(entry))) {
                    names.add(name.substring(0, name.length() - ENDING.length()));
                }
            }
        }
        return names;
    }

    @Override
    public NdArray read(Path file, String name) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            ZipEntry entry = zip.getEntry(name + ENDING);
            return Npy.read(
                    zip.getInputStream(entry),
                    Math.min(entry.getSize(), Files.size(file) * InputFile.BEST_COMPRESSION));
        }
    }

    static void write(Path file, Map<String, NdArray> arrays) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            zip.setLevel(1);
            for (Map.Entry<String, NdArray> array : arrays.entrySet()) {
                zip.putNextEntry(new ZipEntry(array.getKey() + ENDING));
                Npy.write(array.getValue(), zip);
            }
        }
    }
}
