package dev.weft.common.image;

import dev.weft.common.OutputFile;
import dev.weft.common.array.NdArray;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A picture of a two-dimensional array's real parts. Its first axis runs down, and its second to the right. */
public final class Picture {
    private final BufferedImage image;

    private Picture(int width, int height) {
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    }

    /** With the colours spread from the smallest value to the largest. */
    public static Picture of(NdArray values, ColourMap colours) {
        DoubleSummaryStatistics range =
                Arrays.stream(values.re()).filter(Double::isFinite).summaryStatistics();
        return of(values, colours, range.getMin(), range.getMax());
    }

    public static Picture of(NdArray values, ColourMap colours, double low, double high) {
        if (values.rank() != 2 || values.size() == 0) {
            throw new IllegalArgumentException("a picture needs rows and columns, not the shape " + values);
        }
        Picture picture = new Picture(values.extent(1), values.extent(0));
        for (int i = 0; i < values.size(); i++) {
            picture.set(i / picture.width(), i % picture.width(), colours.rgb((values.re()[i] - low) / (high - low)));
        }
        return picture;
    }

    /** Pictures of one size in rows, as near a square as they fill. */
    public static Picture mosaic(List<Picture> tiles) {
        int columns = (int) Math.ceil(Math.sqrt(tiles.size()));
        int width = tiles.getFirst().width();
        int height = tiles.getFirst().height();
        Picture mosaic = new Picture(columns * width, Math.ceilDiv(tiles.size(), columns) * height);
        for (int i = 0; i < tiles.size(); i++) {
            mosaic.image
                    .getRaster()
                    .setRect(
                            i % columns * width,
                            i / columns * height,
                            tiles.get(i).image.getRaster());
        }
        return mosaic;
    }

    public int width() {
        return image.getWidth();
    }

    public int height() {
        return image.getHeight();
    }

    /** Paints one pixel as 0xRRGGBB, such as one of an outline. */
    public void set(int row, int column, int rgb) {
        image.setRGB(column, row, rgb);
    }

    /** A copy in which each pixel is a square of this side. */
    public Picture enlarged(int factor) {
        Picture large = new Picture(width() * factor, height() * factor);
        for (int row = 0; row < large.height(); row++) {
            for (int column = 0; column < large.width(); column++) {
                large.set(row, column, image.getRGB(column / factor, row / factor));
            }
        }
        return large;
    }

    public byte[] png() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        return bytes.toByteArray();
    }

    /** Writes a PNG file, whole or not at all. */
    public void write(Path file) {
        OutputFile.write(file, temporary -> Files.write(temporary, png()));
    }
}
