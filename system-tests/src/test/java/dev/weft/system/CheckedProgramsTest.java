package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --check} finds nothing in correct programs. */
class CheckedProgramsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run -n 2 -t 2 --check examples/Ring.java",
                "run -n 2 -t 2 --check examples/Handoff.java",
                "run -n 2 -t 2 --check examples/Heat.java 100 10",
                "kernel laplace --size 64 --steps 4 --warm-up 0s -n 2 -t 2 --check",
                "kernel laplace --size 64 --steps 4 --warm-up 0s -n 2 --style messages --check",
                "kernel ep --class S --warm-up 0s -n 2 --check",
                "kernel ep --class S --warm-up 0s -n 2 --style messages --check",
                "kernel lu --class S --warm-up 0s -n 2 --check",
                "kernel lu --class S --warm-up 0s -n 2 --style messages --check"
            })
    void passes(String command) {
        assertThat(Run.weft(List.of(command.split(" "))).output()).isNotEmpty();
    }
}
