package dev.weft.cli;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an option that names a file to write, for {@link OverwriteGuard}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@interface Written {
    /** The options whose files it is meant to replace. */
    String[] mayReplace() default {};
}
