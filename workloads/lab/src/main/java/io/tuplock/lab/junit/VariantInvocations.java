package io.tuplock.lab.junit;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotation;

import io.tuplock.internal.plugin.Plugins;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.ReflectionSupport;

/** Makes one invocation of a test for each variant that its annotations choose. */
final class VariantInvocations implements TestTemplateInvocationContextProvider {
    private record Under(Supplier<Variant> variant, Optional<EverySchedule> schedules)
            implements TestTemplateInvocationContext {
        @Override
        public String getDisplayName(int invocationIndex) {
            return variant.get().name();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            List<Extension> extensions = new ArrayList<>(List.of(new VariantParameters(variant)));
            schedules.ifPresent(every -> extensions.add(new ScheduleLoop(variant, every)));
            return extensions;
        }
    }

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        Optional<EverySchedule> schedules = findAnnotation(context.getTestMethod(), EverySchedule.class);
        return findAnnotation(context.getTestMethod(), EveryVariant.class)
                .map(VariantInvocations::chosenBy)
                .orElseGet(() -> List.of(Variants.factory("master")))
                .stream()
                .map(variant -> new Under(variant, schedules));
    }

    private static List<Supplier<Variant>> chosenBy(EveryVariant every) {
        List<Supplier<Variant>> chosen = new ArrayList<>();
        Stream.of(every.value()).map(Variants::factory).forEach(chosen::add);
        Stream.of(every.types()).forEach(type -> chosen.add(() -> ReflectionSupport.newInstance(type)));
        if (chosen.isEmpty()) {
            Variants.builtIn().stream().map(Variants::factory).forEach(chosen::add);
            chosen.addAll(Plugins.onClassPath(Variant.class));
        }
        for (String name : every.except()) {
            if (!chosen.removeIf(variant -> variant.get().name().equalsIgnoreCase(name.strip()))) {
                throw new ExtensionConfigurationException("@EveryVariant has no variant '" + name + "' to leave out");
            }
        }
        if (chosen.isEmpty()) {
            throw new ExtensionConfigurationException("@EveryVariant leaves out every variant");
        }
        return chosen;
    }
}
