package dev.weft.study.model;

import dev.weft.common.Table;
import dev.weft.common.report.Chart;
import dev.weft.common.report.Page;
import dev.weft.common.report.Presentable;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a model found. The record itself is the JSON; its sections make the text and the page. */
public interface Findings extends Presentable {
    /** The charts are only made for a page. */
    record Section(String heading, String summary, @Nullable Table table, Supplier<List<Chart>> charts) {
        public Section(String heading, String summary, @Nullable Table table) {
            this(heading, summary, table, List::of);
        }
    }

    String title();

    List<Section> sections();

    @Override
    default String text() {
        return sections().stream()
                .map(section -> section.heading() + "\n" + wrap(section.summary())
                        + (section.table() == null ? "" : "\n" + section.table()))
                .collect(Collectors.joining("\n"));
    }

    private static String wrap(String paragraph) {
        return paragraph.replaceAll("(.{1,100})(?: +|$)", "$1\n");
    }

    @Override
    default Page page() {
        Page page = new Page(title());
        for (Section section : sections()) {
            if (!section.heading().equals(title())) {
                page.heading(section.heading());
            }
            page.paragraph(section.summary()).charts(section.charts().get().toArray(Chart[]::new));
            Optional.ofNullable(section.table()).ifPresent(page::table);
        }
        return page;
    }
}
