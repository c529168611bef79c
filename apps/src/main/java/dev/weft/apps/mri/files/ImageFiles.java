package dev.weft.apps.mri.files;

import static dev.weft.common.InputFile.endsIn;

import dev.weft.BadInputException;
import dev.weft.apps.mri.FieldMap;
import dev.weft.apps.mri.Images;
import dev.weft.common.OutputFile;
import dev.weft.common.Table;
import dev.weft.common.array.ArrayFiles;
import dev.weft.common.array.NdArray;
import dev.weft.common.image.ColourMap;
import dev.weft.common.image.Picture;
import dev.weft.common.report.Page;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Writes reconstructions, in the format that a file's name ends in. */
public final class ImageFiles {
    /** BART's axis for slices. Its third axis is for z in a volume, and its fourth for coils. */
    private static final int BART_SLICES = 13;
    /** This share of the pixels is darker than white, so that a few bright ones do not dim the rest. */
    private static final double BELOW_WHITE = 0.999;

    private ImageFiles() {}

    /** Refuses, before the work starts, a file that could not be written after it. */
    public static void check(Path file, boolean complex) {
        if (!endsIn(file, ".png") && !ArrayFiles.isArrayFile(file)) {
            throw new BadInputException(
                    "cannot write " + file + ": its name must end in .npy, .npz, .nii, .nii.gz, .cfl, .mat or .png");
        }
        if (endsIn(file, ".png") && complex) {
            throw new BadInputException("cannot write complex coils to the picture " + file);
        }
        OutputFile.check(file);
    }

    /** The root of the coils' summed squares. */
    public static void writeMagnitude(Path file, Images images) {
        NdArray magnitude = images.magnitude();
        if (endsIn(file, ".png")) {
            picture(magnitude, ColourMap.GREY, 0, white(magnitude)).write(file);
        } else {
            ArrayFiles.write(
                    file,
                    "image",
                    endsIn(file, ".cfl", ".hdr")
                            ? forBart(magnitude.reshape(magnitude.extent(0), magnitude.extent(1), images.slices(), 1))
                            : magnitude);
        }
    }

    /** The axes are those of the k-space data: (x, y, coils, slices). NIfTI and BART have their own places for them. */
    public static void writeCoils(Path file, Images images) {
        check(file, true);
        NdArray coils = images.coils();
        if (endsIn(file, ".cfl", ".hdr")) {
            coils = forBart(coils);
        } else if (!endsIn(file, ".nii", ".nii.gz")) {
            coils = images.slices() == 1 ? coils.slice(2, 0) : coils.transpose(0, 1, 3, 2);
        }
        ArrayFiles.write(file, "coils", coils);
    }

    private static NdArray forBart(NdArray images) {
        int[] shape = new int[BART_SLICES + 1];
        Arrays.fill(shape, 1);
        shape[0] = images.extent(0);
        shape[1] = images.extent(1);
        shape[3] = images.extent(3);
        shape[BART_SLICES] = images.extent(2);
        return images.transpose(0, 1, 3, 2).reshape(shape);
    }

    /** A page with the image before and after, the map, and the figures of the run. */
    public static void writeReport(Path file, Images before, Images after, Table summary) {
        NdArray corrected = after.magnitude();
        NdArray blurred = before.magnitude();
        FieldMap field = after.model().field();
        double largest = Math.max(1, Math.max(-field.band().low(), field.band().high()));
        new Page("Off-resonance correction")
                .images(
                        new Page.Figure(
                                picture(
                                                blurred,
                                                ColourMap.GREY,
                                                0,
                                                white(after.model().options().iterations() > 0 ? blurred : corrected))
                                        .png(),
                                "Before"),
                        new Page.Figure(
                                picture(corrected, ColourMap.GREY, 0, white(corrected))
                                        .png(),
                                "After"),
                        new Page.Figure(
                                picture(field.toArray(), ColourMap.DIVERGING, -largest, largest)
                                        .png(),
                                String.format(
                                        Locale.ROOT, "Field map: blue is %.0f Hz, red is +%.0f Hz", -largest, largest)))
                .paragraph("The first axis, x, runs down, and y runs to the right.")
                .table(summary)
                .write(file);
    }

    private static double white(NdArray magnitude) {
        double[] sorted = Arrays.stream(magnitude.re()).sorted().toArray();
        double nearlyAll = sorted[(int) (BELOW_WHITE * sorted.length)];
        return Math.max(nearlyAll, sorted[sorted.length - 1] / 2);
    }

    private static Picture picture(NdArray slices, ColourMap colours, double low, double high) {
        return slices.rank() == 2
                ? Picture.of(slices, colours, low, high)
                : Picture.mosaic(IntStream.range(0, slices.extent(2))
                        .mapToObj(slice -> Picture.of(slices.slice(2, slice), colours, low, high))
                        .toList());
    }
}
