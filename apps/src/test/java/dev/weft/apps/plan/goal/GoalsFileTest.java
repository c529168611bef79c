package dev.weft.apps.plan.goal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Phantom;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoalsFileTest {
    private static final Patient PATIENT = Phantom.SLICE.patient();

    private static Goals parse(String toml) {
        return GoalsFile.parse(
                toml.replace("|", "\n"),
                PATIENT.defaultGoals(),
                name -> PATIENT.structure(name).name());
    }

    @ParameterizedTest
    @ValueSource(strings = {"70 Gy", "7000cGy", "70 GY", "2 Gy/fraction", "200 cGy per fraction"})
    void aPrescriptionInAnyUnitIsTheSameAndTakesItsGoalsAlong(String dose) {
        Aim target = parse("fractions = 35|[structures.Target]|prescription = '" + dose + "'")
                .of("Target")
                .orElseThrow();
        assertThat(target.gray()).isEqualTo(70);
        assertThat(target.goals()).singleElement().hasToString("D99 >= 66.5 Gy");
    }

    @ParameterizedTest
    @CsvSource({
        "min >= 57 Gy, min >= 57 Gy",
        "Dmax < 4500 cGy, max <= 45 Gy",
        "MEAN ≤ 26Gy, mean <= 26 Gy",
        "D95% >= 95%, D95 >= 57 Gy",
        "D_0.1 cc <= 50 Gy, D0.1cc <= 50 Gy",
        "V20Gy <= 30%, D30 <= 20 Gy",
        "V110% <= 2 cc, D2cc <= 66 Gy"
    })
    void goalsAreReadAsClinicsWriteThem(String written, String meant) {
        assertThat(parse("structures.Cord.goals = ['" + written + "']")
                        .of("Cord")
                        .orElseThrow()
                        .goals())
                .singleElement()
                .hasToString(meant);
    }

    @Test
    void aFileChangesOnlyWhatItNamesInAnyLetterCase() {
        Goals goals = parse("[structures.CORD]|weight = 4|priority = 0|[structures.gland]|ignore = true");
        Aim before = PATIENT.defaultGoals().of("Cord").orElseThrow();
        assertThat(goals.of("Cord")).contains(new Aim("Cord", false, before.gray(), 4, 0, true, before.goals()));
        assertThat(goals.aims()).extracting(Aim::structure).containsExactly("Target", "Cord", "Body");
    }

    @Test
    void printedGoalsReadBackAlsoAsWindowsSavesThem(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("goals.toml"),
                "\uFEFF" + GoalsFile.format(PATIENT.defaultGoals()).replace("\n", "\r\n"));
        assertThat(PATIENT.readGoals(file)).isEqualTo(PATIENT.defaultGoals());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '"',
            value = {
                "[structures.Heart]|limit = '5 Gy' ~ it has Target, Cord, Gland, Body",
                "structures.Target.prescription = 70 ~ needs a number with a unit",
                "structures.Target.prescription = '7000 Gy' ~ Is it in cGy?",
                "structures.Target.prescription = '2 Gy' ~ If that is one fraction",
                "structures.Target.prescription = '2 Gy/fraction' ~ fractions = 35",
                "structures.Cord.limt = '5 Gy' ~ unknown key 'limt'",
                "structures.Cord.weight = -1 ~ a weight of Cord",
                "structures.Cord.goals = ['D120 <= 5 Gy'] ~ between 0 and 100%",
                "structures.Cord.goals = ['low please'] ~ is no goal",
                "structures.Cord.weight = 1|structures.cord.weight = 2 ~ Cord appears twice",
                "version = 2 ~ reads version 1",
                "fractions = 3|[structures ~ not TOML at line 2"
            })
    void mistakesAreNamed(String toml, String message) {
        assertThatThrownBy(() -> parse(toml))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
