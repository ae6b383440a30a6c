package io.tuplock.internal.backend;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.variant.ForwardingVariant;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VersionCursor;
import java.util.List;
import java.util.stream.Collectors;

/** Refuses a {@link ForwardingVariant} with an override that would never run, since its base calls its own method. */
final class ForwardingCheck {
    private record Hook(String name, Class<?> parameter) {
        boolean isOverriddenBy(Class<?> type) {
            try {
                return type.getMethod(name, parameter).getDeclaringClass() != ForwardingVariant.class;
            } catch (NoSuchMethodException e) {
                throw new LinkageError("Variant has no " + name, e);
            }
        }
    }

    /** Each may call those after it. */
    private static final List<Hook> CALLERS_FIRST = List.of(
            new Hook("onConflict", RowChange.class),
            new Hook("lockLastVersion", VersionCursor.class),
            new Hook("followChain", VersionCursor.class));

    private ForwardingCheck() {}

    static void requireOverridesReached(Variant variant) {
        if (!(variant instanceof ForwardingVariant forwarding)) {
            return;
        }
        Class<?> type = variant.getClass();
        for (int i = CALLERS_FIRST.size() - 1; i > 0; i--) {
            String forwarded = CALLERS_FIRST.subList(0, i).stream()
                    .filter(caller -> !caller.isOverriddenBy(type))
                    .map(Hook::name)
                    .collect(Collectors.joining(" and "));
            if (CALLERS_FIRST.get(i).isOverriddenBy(type) && !forwarded.isEmpty()) {
                throw new BadInputException(
                        type.getName() + " overrides " + CALLERS_FIRST.get(i).name()
                                + ", but its base would go on calling its own. Override " + forwarded
                                + " too, or implement Variant in place of ForwardingVariant");
            }
        }
        requireOverridesReached(forwarding.base());
    }
}
