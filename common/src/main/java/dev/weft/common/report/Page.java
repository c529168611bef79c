package dev.weft.common.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.common.Json;
import dev.weft.common.OutputFile;
import dev.weft.common.Resources;
import dev.weft.common.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.SerializationFeature;

/**
 * One HTML page that needs no network. Every string but a {@linkplain #script script} is shown as text, never read as markup.
 *
 * {@snippet :
 * new Page("Ping-pong")
 *         .paragraph("Two ranks on one host.")
 *         .charts(Chart.line("One way").bytesX("message").logY("µs").series("local", sizes, times))
 *         .table(table)
 *         .write(Path.of("report.html"));
 * }
 */
public final class Page {
    /** A PNG image with its caption. */
    public static final class Figure {
        private final String base64;
        private final String caption;

        public Figure(byte[] png, String caption) {
            this.base64 = Base64.getEncoder().encodeToString(png);
            this.caption = caption;
        }
    }

    private static final Pattern NUMBER = Pattern.compile("[-+−±]?[\\d.].{0,23}|[-–—]?");

    private final String title;
    private final StringBuilder body = new StringBuilder();
    private final List<String> sections = new ArrayList<>();
    private final List<Map<String, Object>> charts = new ArrayList<>();
    private final Map<String, Object> data = new LinkedHashMap<>();
    private final List<String> scripts = new ArrayList<>();

    public Page(String title) {
        this.title = title;
    }

    /** Starts a section. A page with three or more gets a list of links to them. */
    public Page heading(String text) {
        body.append("<h2 id=\"section-%d\">%s</h2>\n".formatted(sections.size(), escape(text)));
        sections.add(text);
        return this;
    }

    public Page subheading(String text) {
        return element("<h3>", text, "</h3>");
    }

    public Page paragraph(String text) {
        return element("<p>", text, "</p>");
    }

    /** A paragraph that stands out, for a caveat or a finding. */
    public Page note(String text) {
        return element("<p class=\"note\">", text, "</p>");
    }

    /** Text in a fixed-width font, with its lines kept. */
    public Page code(String text) {
        return element("<pre>", text, "</pre>");
    }

    public Page list(List<String> items) {
        body.append("<ul>\n");
        items.forEach(item -> element("<li>", item, "</li>"));
        body.append("</ul>\n");
        return this;
    }

    /** Columns of numbers are aligned to the right. */
    public Page table(Table table) {
        List<List<String>> rows = table.rows();
        List<Boolean> numeric = IntStream.range(0, table.headings().size())
                .mapToObj(column -> rows.stream()
                        .allMatch(row -> NUMBER.matcher(row.get(column)).matches()))
                .toList();
        body.append("<div class=\"table\"><table><thead>");
        row("th", table.headings(), numeric);
        body.append("</thead><tbody>");
        rows.forEach(row -> row("td", row, numeric));
        body.append("</tbody></table></div>\n");
        return this;
    }

    /** Images side by side. */
    public Page images(Figure... figures) {
        body.append("<div class=\"images\">\n");
        for (Figure figure : figures) {
            body.append("<figure><img alt=\"%s\" src=\"data:image/png;base64,%s\">"
                    .formatted(escape(figure.caption), figure.base64));
            element("<figcaption>", figure.caption, "</figcaption></figure>");
        }
        body.append("</div>\n");
        return this;
    }

    /** Charts side by side, in as many rows as they need. */
    public Page charts(Chart... row) {
        body.append("<div class=\"charts\">\n");
        for (Chart chart : row) {
            element("<figure><figcaption>", chart.title(), "</figcaption>");
            body.append("<div id=\"chart-%d\" style=\"height:%dpx\"></div>\n".formatted(charts.size(), chart.height()));
            charts.add(chart.option());
            chart.tables().forEach(this::table);
            body.append("</figure>\n");
        }
        body.append("</div>\n");
        return this;
    }

    /** An empty element with this id, for the page's own script to fill. */
    public Page panel(String id) {
        body.append("<div class=\"panel\" id=\"%s\"></div>\n".formatted(escape(id)));
        return this;
    }

    /** Gives scripts a value, written as JSON, as {@code weft.data[name]}. */
    public Page data(String name, Object value) {
        data.put(name, value);
        return this;
    }

    /**
     * Adds JavaScript, which runs once the page is drawn. It must be the program's own: users' text goes in {@link #data}. It may use
     * {@code echarts}, {@code weft.draw(element, option)}, which returns the chart, and {@code weft.text(string)}, which makes an element
     * for a tooltip's formatter to return.
     */
    public Page script(String source) {
        String lowerCase = source.toLowerCase(Locale.ROOT);
        if (lowerCase.contains("</script") || lowerCase.contains("<!--")) {
            throw new IllegalArgumentException("a page's script cannot hold </script or <!--");
        }
        // A browser hashes a script after it has made its line ends alike.
        scripts.add(source.replaceAll("\r\n?", "\n"));
        return this;
    }

    /** Adds the script in a resource beside a class. */
    public Page script(Class<?> owner, String resource) {
        return script(Resources.text(owner, resource));
    }

    public String html() {
        List<String> all = Stream.concat(Stream.of(echarts(), Resources.text(Page.class, "page.js")), scripts.stream())
                .toList();
        // Only these scripts run and nothing is fetched, whatever the page's text holds.
        String policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src "
                + all.stream().map(Page::hash).collect(Collectors.joining(" "));
        // Sorted, so that the same findings give the same file.
        String json = Json.MAPPER
                .writer()
                .without(SerializationFeature.INDENT_OUTPUT)
                .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsString(Map.of("charts", charts, "data", data));
        return """
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="%s">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%s</title>
                <style>%s</style></head>
                <body><main><h1>%2$s</h1>
                %s%s</main>
                <script type="application/json" id="weft-data">%s</script>
                %s</body></html>
                """.formatted(
                policy,
                escape(title),
                Resources.text(Page.class, "page.css"),
                contents(),
                body,
                json.replace("<", "\\u003c"),
                all.stream().map(source -> "<script>" + source + "</script>\n").collect(Collectors.joining()));
    }

    public void write(Path file) {
        OutputFile.write(file, temporary -> Files.write(temporary, html().getBytes(UTF_8)));
    }

    private String contents() {
        return sections.size() < 3
                ? ""
                : IntStream.range(0, sections.size())
                        .mapToObj(
                                index -> "<a href=\"#section-%d\">%s</a>".formatted(index, escape(sections.get(index))))
                        .collect(Collectors.joining("", "<nav>", "</nav>\n"));
    }

    private Page element(String open, String text, String close) {
        body.append(open).append(escape(text)).append(close).append('\n');
        return this;
    }

    private void row(String tag, List<String> cells, List<Boolean> numeric) {
        body.append("<tr>");
        for (int column = 0; column < cells.size(); column++) {
            body.append("<%s%s>%s</%1$s>"
                    .formatted(tag, numeric.get(column) ? " class=\"number\"" : "", escape(cells.get(column))));
        }
        body.append("</tr>\n");
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    private static String echarts() {
        String version = Resources.text(Page.class, "/META-INF/maven/org.webjars.npm/echarts/pom.properties")
                .lines()
                .filter(line -> line.startsWith("version="))
                .findFirst()
                .orElseThrow()
                .substring("version=".length());
        return Resources.text(Page.class, "/META-INF/resources/webjars/echarts/" + version + "/dist/echarts.min.js");
    }

    private static String hash(String script) {
        try {
            return "'sha256-"
                    + Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)))
                    + "'";
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
