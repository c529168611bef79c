package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportPageTest {
    private static final String MARKUP = "</script><u>\"a&b\"</u><!--";
    private static final String SHOWN = "&lt;/script&gt;&lt;u&gt;\"a&amp;b\"&lt;/u&gt;&lt;!--";

    @Test
    void drawsEveryKindOfChartAndKeepsTextAsText(@TempDir Path folder) throws IOException {
        double[] sizes = {8, 1024, 65536, 1 << 20};
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(64, 16, BufferedImage.TYPE_BYTE_GRAY), "png", png);
        Path file = folder.resolve("page.html");
        new Page(MARKUP)
                .heading("Text")
                .paragraph(MARKUP)
                .note(MARKUP)
                .code(MARKUP)
                .list(List.of(MARKUP))
                .table(new Table(MARKUP, "µs").add(MARKUP, 0.25))
                .heading("Charts")
                .charts(
                        Chart.line(MARKUP)
                                .bytesX("message")
                                .logY("µs")
                                .series(MARKUP, sizes, new double[] {0.1, 0.4, 7, 80})
                                .dashed("model", sizes, new double[] {0, Double.NaN, 6, 90}),
                        Chart.bar("Bars", List.of(MARKUP, "other"))
                                .y("s")
                                .stacked("work", 1, 2)
                                .stacked("wait", 2, 1),
                        Chart.heatmap("Map", List.of("a", "b"), List.of(MARKUP, "y"), new double[][] {
                            {1, 2}, {0.003, Double.NaN}
                        }),
                        Chart.scatter("Template")
                                .x("x")
                                .series("one", new double[] {1, 2}, new double[] {3, 4})
                                .with(Map.of("tooltip", Map.of("formatter", MARKUP))))
                .heading(MARKUP)
                .images(new Page.Figure(png.toByteArray(), MARKUP), new Page.Figure(png.toByteArray(), "second"))
                .panel("own")
                .data("name", MARKUP)
                .script("""
                        const own = document.getElementById("own");
                        own.append("data:" + weft.data.name);
                        for (const element of document.querySelectorAll("[id^=chart-]")) {
                          echarts.getInstanceByDom(element).dispatchAction({type: "showTip", seriesIndex: 0, dataIndex: 0});
                          own.append(" tip:" + element.lastChild.textContent);
                        }
                        """)
                .write(file);

        assertThat(Browser.dom(file).replaceAll("alt=\"[^\"]*\"", ""))
                .doesNotContain("<u>")
                .contains("<h1>" + SHOWN, "<td>" + SHOWN, "data:" + SHOWN, "KiB</text>")
                .contains(
                        "tip:" + SHOWN + "\n8 B: 0.1",
                        "tip:work\n" + SHOWN + ": 1",
                        "tip:" + SHOWN + ", a: 1",
                        "tip:" + SHOWN + "</div>");
        assertThat(ImageIO.read(Browser.screenshot(file, 1600).toFile()).getHeight())
                .isEqualTo(1600);
    }
}
