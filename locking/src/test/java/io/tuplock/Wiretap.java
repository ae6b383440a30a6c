package io.tuplock;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.variant.Variants;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Notes each call of a latch or of the log's device, such as {@code PAGE markDirty 1}, and lets a test step in. */
final class Wiretap {
    private final List<String> heard = new ArrayList<>();

    private final Map<String, Runnable> intruders = new HashMap<>();
    private final List<String> refusals = new ArrayList<>();

    /** A story on a logged table. */
    Story story(int rows) {
        Database db = Internals.database(new Engine(
                tap(EngineRuntime.class, Story.newRuntime(Duration.ZERO), "runtime"), Variants.create("master")));
        return new Story(db, rows, true, db::createLoggedTable);
    }

    /** The calls that some work makes. */
    List<String> during(Runnable work) {
        heard.clear();
        work.run();
        return List.copyOf(heard);
    }

    /** Runs an action just before this call is next made. */
    void before(String call, Runnable action) {
        intruders.put(call, action);
    }

    /** Makes this call return false when it is next made. */
    void refuse(String call) {
        refusals.add(call);
    }

    private <T> T tap(Class<T> type, T real, String name) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, args) -> {
            String call = name + " " + method.getName() + plainArguments(args);
            heard.add(call);
            if (intruders.containsKey(call)) {
                intruders.remove(call).run();
            }
            Object result = refusals.remove(call) ? false : invoke(real, method, args);
            return result instanceof Latch latch
                    ? tap(Latch.class, latch, args[0].toString())
                    : result instanceof LogDevice device ? tap(LogDevice.class, device, "LOG") : result;
        }));
    }

    private static String plainArguments(Object[] args) {
        return Stream.ofNullable(args)
                .flatMap(Arrays::stream)
                .filter(arg -> !(arg instanceof Proc))
                .map(arg -> " " + arg)
                .reduce("", String::concat);
    }

    private static Object invoke(Object real, Method method, Object[] args) throws Throwable {
        try {
            return method.invoke(real, args);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
