package dev.weft.common.array;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A file of named arrays. */
interface Archive {
    /** The names of its numeric arrays. */
    List<String> names(Path file) throws IOException;

    NdArray read(Path file, String name) throws IOException;
}
