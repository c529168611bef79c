package dev.weft.common.report;

/** A result that a command gives as text or as a page. The object itself is its JSON. */
public interface Presentable {
    String text();

    Page page();
}
