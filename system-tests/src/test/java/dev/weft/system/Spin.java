package dev.weft.system;

import java.nio.file.Path;
import java.util.List;

/** The verifier that spin makes of a Promela model, in the model's folder. */
record Spin(Path folder) {
    static Spin build(Path model, List<String> definitions, String... compilerOptions) {
        Spin verifier = new Spin(model.getParent());
        verifier.run(Needs.program("spin"), definitions, "-a", model.getFileName())
                .output();
        verifier.run(Needs.program("gcc"), "-DSAFETY", "-w", List.of(compilerOptions), "-o", "pan", "pan.c")
                .output();
        return verifier;
    }

    /** The verifier is {@code ./pan}. Settings of its environment may come before it. */
    Run run(Object... command) {
        return Run.of("env", "-C", folder, List.of(command));
    }
}
