package dev.weft.common.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.common.array.NdArray;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class PictureTest {
    @Test
    void theFirstAxisRunsDown() throws IOException {
        Picture picture = Picture.of(NdArray.real(new double[] {0, 1, 2, 3, Double.NaN, 5}, 2, 3), ColourMap.GREY);
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(picture.png()));
        assertThat(Arrays.stream(image.getRGB(0, 0, 3, 2, null, 0, 3)).map(rgb -> rgb & 0xffffff))
                .containsExactly(0, 0x333333, 0x666666, 0x999999, 0, 0xffffff);
    }
}
