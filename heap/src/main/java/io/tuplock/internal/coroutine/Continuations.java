package io.tuplock.internal.coroutine;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Reaches {@code jdk.internal.vm.Continuation} from code compiled for a release that lacks it. */
final class Continuations {
    private static final String PACKAGE = "jdk.internal.vm";

    static final boolean AVAILABLE = Runtime.version().feature() >= 21
            && Object.class.getModule().isExported(PACKAGE, Continuations.class.getModule())
            && areSupported();

    private Continuations() {}

    /** A JVM may have the classes and not the machinery, as on some processors, or with -XX:-VMContinuations. */
    private static boolean areSupported() {
        try {
            return (Boolean) Class.forName(PACKAGE + ".ContinuationSupport")
                    .getMethod("isSupported")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }

    static Object create(Runnable body) {
        try {
            return (Object) Handles.CREATE.invokeExact(body);
        } catch (Throwable e) {
            throw CoroutineGroup.unchecked(e);
        }
    }

    static void run(Object continuation) {
        try {
            Handles.RUN.invokeExact(continuation);
        } catch (Throwable e) {
            throw CoroutineGroup.unchecked(e);
        }
    }

    static void yieldCurrent() {
        try {
            Handles.YIELD.invokeExact();
        } catch (IllegalStateException pinned) {
            throw new IllegalStateException(
                    "a step cannot be taken inside synchronized code or a class initializer, where this JVM cannot"
                            + " switch to another backend",
                    pinned);
        } catch (Throwable e) {
            throw CoroutineGroup.unchecked(e);
        }
    }

    /** Loaded only where continuations are available. Constant handles compile to direct calls. */
    private static final class Handles {
        static final MethodHandle CREATE;
        static final MethodHandle RUN;
        static final MethodHandle YIELD;

        static {
            try {
                MethodHandles.Lookup lookup = MethodHandles.lookup();
                Class<?> continuation = Class.forName(PACKAGE + ".Continuation");
                Class<?> scopeType = Class.forName(PACKAGE + ".ContinuationScope");
                Object scope = scopeType.getConstructor(String.class).newInstance("tuplock");
                CREATE = lookup.findConstructor(continuation, methodType(void.class, scopeType, Runnable.class))
                        .bindTo(scope)
                        .asType(methodType(Object.class, Runnable.class));
                RUN = lookup.findVirtual(continuation, "run", methodType(void.class))
                        .asType(methodType(void.class, Object.class));
                YIELD = lookup.findStatic(continuation, "yield", methodType(boolean.class, scopeType))
                        .bindTo(scope)
                        .asType(methodType(void.class));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this JDK's continuations are not the ones expected", e);
            }
        }

        private Handles() {}
    }
}
