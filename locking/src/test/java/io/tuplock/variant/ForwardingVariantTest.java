package io.tuplock.variant;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForwardingVariantTest {
    /** A hook that was left out would run PostgreSQL's default, and the search would pass a variant that it never ran. */
    @Test
    void everyMethodOfVariantReachesTheBase() throws ReflectiveOperationException {
        List<Method> reached = new ArrayList<>();
        Variant base = (Variant) Proxy.newProxyInstance(
                Variant.class.getClassLoader(), new Class<?>[] {Variant.class}, (proxy, method, arguments) -> {
                    reached.add(method);
                    return method.getReturnType() == boolean.class ? true : null;
                });
        ForwardingVariant forwarding = () -> base;

        for (Method method : Variant.class.getMethods()) {
            method.invoke(forwarding, new Object[method.getParameterCount()]);
        }

        assertThat(reached).containsExactly(Variant.class.getMethods());
    }
}
