package io.tuplock.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tuplock.Database;
import io.tuplock.model.TmResult;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    private static class OwnWalk implements ForwardingVariant {
        private final Variant base = Variants.create("combined");

        @Override
        public Variant base() {
            return base;
        }

        @Override
        public TmResult followChain(VersionCursor cursor) {
            return base.followChain(cursor);
        }
    }

    private static class OwnLock extends OwnWalk {
        @Override
        public TmResult lockLastVersion(VersionCursor cursor) {
            TmResult result = cursor.lock(cursor.mode());
            return result == TmResult.UPDATED ? followChain(cursor) : result;
        }
    }

    @Test
    void anOverrideThatTheBaseWouldPassByIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Database.open(new OwnWalk()))
                .withMessageContainingAll("OwnWalk overrides followChain", "onConflict and lockLastVersion");
        ForwardingVariant wrapper = OwnLock::new;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Database.open(wrapper))
                .withMessageContainingAll("OwnLock overrides followChain", "Override onConflict too");

        Database.open(new OwnLock() {
                    @Override
                    public TmResult onConflict(RowChange row) {
                        return followChain(row);
                    }
                })
                .close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"master", "cats", "wait-die"})
    void itHasTheNameAndTheFreedomsOfItsBase(String name) {
        Variant base = Variants.create(name);
        ForwardingVariant forwarding = () -> base;

        assertThat(List.of(forwarding.name(), forwarding.changesQueueOrder(), forwarding.abortsTransactions()))
                .isEqualTo(List.of(name, base.changesQueueOrder(), base.abortsTransactions()));
    }
}
