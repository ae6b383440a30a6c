package io.tuplock.lab.junit;

import io.tuplock.lab.Interleaving;
import io.tuplock.lab.Interleavings;
import io.tuplock.variant.Variant;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** Calls the test once for each schedule, where JUnit would call it once. */
final class ScheduleLoop implements ParameterResolver, InvocationInterceptor {
    private final Supplier<Variant> variant;
    private final EverySchedule every;

    ScheduleLoop(Supplier<Variant> variant, EverySchedule every) {
        this.variant = variant;
        this.every = every;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Interleaving.class
                && parameter.getDeclaringExecutable().equals(context.getRequiredTestMethod());
    }

    /** Only holds the place, which each schedule fills. */
    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return null;
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        invocation.skip();
        Method test = call.getExecutable();
        int place = List.of(test.getParameterTypes()).indexOf(Interleaving.class);
        if (place < 0) {
            throw new ExtensionConfigurationException(
                    "@EverySchedule needs " + test.getName() + " to have a parameter of the type Interleaving");
        }
        Object[] arguments = call.getArguments().toArray();
        long schedules = Interleavings.of(variant)
                .preemptions(every.preemptions())
                .maxSchedules(every.maxSchedules())
                .forEach(schedule -> {
                    arguments[place] = schedule;
                    ReflectionSupport.invokeMethod(test, context.getRequiredTestInstance(), arguments);
                });
        context.publishReportEntry("schedules", Long.toString(schedules));
    }
}
