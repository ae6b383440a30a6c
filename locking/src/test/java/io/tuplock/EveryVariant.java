package io.tuplock;

import io.tuplock.variant.Variants;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Runs a test once with the name of each built-in variant. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0}")
@ArgumentsSource(EveryVariant.Names.class)
@interface EveryVariant {
    /** Those that are meant to give the story another ending, as wait-die does where the younger waits. */
    String[] except() default {};

    final class Names implements ArgumentsProvider {
        @Override
        public Stream<Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext context) {
            List<String> left = List.of(context.getRequiredTestMethod()
                    .getAnnotation(EveryVariant.class)
                    .except());
            return Variants.builtIn().stream()
                    .filter(name -> !left.contains(name))
                    .map(Arguments::of);
        }
    }
}
