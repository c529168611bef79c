package dev.weft.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("dev/weft/system/"))
            .importPackages("dev.weft");

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "dev.weft." + name + "..").toArray(String[]::new);
    }

    private static void forbid(String user, List<String> used) {
        noClasses()
                .that()
                .resideInAPackage("dev.weft." + user + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(used))
                .check(PRODUCT);
    }

    @Test
    void eachLayerUsesOnlyThoseBelowIt() {
        List<String> layers = List.of(
                "cli", "study", "apps", "common", "launch", "job", "team", "memory", "message", "engine", "trace");
        for (int layer = 1; layer < layers.size(); layer++) {
            forbid(layers.get(layer), layers.subList(0, layer));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"apps", "common"})
    void applicationsUseTheRuntimeAsAUserWould(String module) {
        forbid(module, List.of("launch", "job", "engine", "memory.access", "memory.coherence", "memory.race"));
    }

    @Test
    void theProtocolHasNoThreadsAndSendsNothingItself() {
        noClasses()
                .that()
                .resideInAPackage("dev.weft.memory.coherence")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java.lang.Thread|dev.weft.engine.(Waiter|Context|Engine)|dev.weft.message..*")
                .check(PRODUCT);
    }
}
