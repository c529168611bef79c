package dev.weft.common;

import java.util.Locale;

/** How an application's nodes exchange data. */
public enum Style {
    MEMORY,
    MESSAGES;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
