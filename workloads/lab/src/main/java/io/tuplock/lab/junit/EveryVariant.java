package io.tuplock.lab.junit;

import io.tuplock.variant.Variant;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * In place of {@code @Test}, runs a test once for each variant: the built-in ones, and those that the class path provides
 * as services. The test and its {@code @BeforeEach} and {@code @AfterEach} methods can have these parameters.
 *
 * <ul>
 *   <li>{@link io.tuplock.lab.Story}: an empty one, the same for all of them. It is closed after the test, and a failure
 *       shows it in columns.
 *   <li>{@link Variant}: a fresh instance.
 *   <li>{@code Supplier<Variant>}: a maker of fresh instances, as a search or an experiment needs.
 * </ul>
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(VariantInvocations.class)
public @interface EveryVariant {
    /** Only these, in any form that {@link io.tuplock.variant.Variants#factory} takes, and the {@link #types}. */
    String[] value() default {};

    /** Only these, each with a constructor that has no parameters, and those that {@link #value} names. */
    Class<? extends Variant>[] types() default {};

    /** The names of those to leave out, such as {@code wait-die} where a younger transaction is meant to wait. */
    String[] except() default {};
}
