package io.tuplock.internal.cli;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an option that names a place to write to, so that {@link FileGuard} keeps it off the command's other files. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@interface Writes {
    /** Suffixes that, added to the option's value, name further files that are written. */
    String[] also() default {};

    /** If the option names a folder, a regular expression for the names of the files that are written in it. */
    String inside() default "";
}
