package dev.weft.apps.plan.file;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weft.BadInputException;
import dev.weft.apps.plan.dose.Aperture;
import dev.weft.apps.plan.dose.Beam;
import dev.weft.apps.plan.dose.Direction;
import dev.weft.apps.plan.dose.Energy;
import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.dose.Wedge;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Point;
import dev.weft.common.InputFile;
import dev.weft.common.Json;
import dev.weft.common.OutputFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** A plan as JSON. It holds the apertures, so that its dose needs only the CT. */
public final class PlanFile {
    private static final String FORMAT = "weft-plan";
    private static final int VERSION = 1;
    private static final int MOST_MEBIBYTES = 16;

    private record Stored(
            String format,
            int version,
            String notice,
            String patient,
            boolean complete,
            Grid grid,
            Point isocentre,
            List<StoredBeam> beams) {}

    /** A beam as JSON. Reports leave out its aperture. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record StoredBeam(
            double gantry,
            double couch,
            int megavolts,
            String shape,
            int wedge,
            Wedge.Heel heel,
            double weight,
            Aperture.@Nullable Drawing aperture) {
        static StoredBeam of(Beam beam, boolean withAperture) {
            return new StoredBeam(
                    beam.direction().gantry(),
                    beam.direction().couch(),
                    beam.energy().megavolts(),
                    beam.shape(),
                    beam.wedge().degrees(),
                    beam.wedge().heel(),
                    beam.weight(),
                    withAperture ? beam.aperture().draw() : null);
        }

        Beam toBeam() {
            return new Beam(
                    new Direction(gantry, couch),
                    Energy.of(megavolts),
                    shape,
                    requireNonNull(aperture).toAperture(),
                    new Wedge(wedge, heel),
                    weight);
        }
    }

    private PlanFile() {}

    /** A plan that is not complete comes from a search that was stopped, and its weights are not polished. */
    public static void write(Path file, Plan plan, String patient, boolean complete) {
        Stored stored = new Stored(
                FORMAT,
                VERSION,
                Plan.NOTICE,
                patient,
                complete,
                plan.grid(),
                plan.isocentre(),
                plan.beams().stream().map(beam -> StoredBeam.of(beam, true)).toList());
        // One row of an aperture to a line shows its shape.
        String text = Json.MAPPER
                .writer()
                .with(new DefaultPrettyPrinter().withArrayIndenter(new DefaultIndenter("  ", "\n")))
                .writeValueAsString(stored);
        OutputFile.write(file, temporary -> Files.writeString(temporary, text + "\n"));
    }

    public static Plan read(Path file) {
        try {
            JsonNode root = Json.MAPPER.readTree(InputFile.text(file, MOST_MEBIBYTES));
            if (!root.path("format").toString().equals('"' + FORMAT + '"')) {
                throw new BadInputException(file + " is not a plan that weft plan --out wrote");
            }
            if (!root.path("version").toString().equals(String.valueOf(VERSION))) {
                throw new BadInputException(file + " is a plan of version " + root.path("version")
                        + "; this Weft reads version " + VERSION);
            }
            Stored stored = Json.MAPPER
                    .readerFor(Stored.class)
                    .with(
                            DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                            DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .readValue(root);
            if (stored.beams.stream().anyMatch(Objects::isNull)) {
                throw new BadInputException(file + " has a beam that is null");
            }
            return new Plan(
                    stored.grid,
                    stored.isocentre,
                    stored.beams.stream().map(StoredBeam::toBeam).toList());
        } catch (JacksonException cause) {
            throw new BadInputException("cannot read the plan " + file + ": " + cause.getOriginalMessage(), cause);
        }
    }
}
