package io.tuplock.lab.junit;

import io.tuplock.lab.Story;
import io.tuplock.variant.Variant;
import java.lang.reflect.ParameterizedType;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Gives one invocation its variant and its story, and adds the story to a failure. */
final class VariantParameters implements ParameterResolver, TestExecutionExceptionHandler, AfterEachCallback {
    private final Supplier<Variant> variant;
    private @Nullable Story story;

    VariantParameters(Supplier<Variant> variant) {
        this.variant = variant;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Story.class
                || type == Variant.class
                || (type == Supplier.class
                        && parameter.getParameter().getParameterizedType() instanceof ParameterizedType supplier
                        && supplier.getActualTypeArguments()[0].equals(Variant.class));
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        if (type != Story.class) {
            return type == Variant.class ? variant.get() : variant;
        } else if (story == null) {
            story = Story.of(variant);
        }
        return story;
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        if (story == null
                || thrown instanceof TestAbortedException
                || String.valueOf(thrown.getMessage()).contains(story.toString())) {
            throw thrown;
        }
        String message =
                (thrown instanceof AssertionError && thrown.getMessage() != null ? thrown.getMessage() : thrown)
                        + "\n\nThe story, under " + variant.get().name() + ":\n\n" + story;
        // An IDE shows the two values side by side.
        throw thrown instanceof AssertionFailedError failed && failed.isExpectedDefined() && failed.isActualDefined()
                ? new AssertionFailedError(message, failed.getExpected(), failed.getActual(), thrown)
                : new AssertionFailedError(message, thrown);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (story != null) {
            story.close();
        }
    }
}
