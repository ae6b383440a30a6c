package io.tuplock.lab.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * In place of {@code @Test}, runs a test once for each of its {@link io.tuplock.lab.Interleavings}, and shows a failing one
 * in columns. The test has a parameter of the type {@link io.tuplock.lab.Interleaving}. It runs under {@code master},
 * unless it also has {@link EveryVariant}.
 *
 * <p>JUnit sees one test for all schedules, and runs {@code @BeforeEach} once. So what the test changes belongs in its local
 * variables.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(VariantInvocations.class)
public @interface EverySchedule {
    /** As {@link io.tuplock.lab.Interleavings#preemptions}. By default there is no bound. */
    int preemptions() default Integer.MAX_VALUE;

    /** As {@link io.tuplock.lab.Interleavings#maxSchedules}. */
    int maxSchedules() default 20_000;
}
