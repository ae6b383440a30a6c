package io.tuplock.internal.labaccess;

import static java.lang.invoke.MethodType.methodType;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.options.Syntax;
import io.tuplock.internal.verify.SearchRequest;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Option;
import io.tuplock.lab.Search;
import io.tuplock.lab.Setup;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.stream.Stream;

/** The lab's hidden members. */
public final class Lab {
    private Lab() {}

    public static Plan plan(Experiment experiment) {
        return call(experiment, "plan", Plan.class);
    }

    public static Plan planOneRun(Experiment experiment, Pulse pulse) {
        return call(experiment, "planOneRun", Plan.class, pulse);
    }

    public static SearchRequest request(Search search) {
        return call(search, "request", SearchRequest.class);
    }

    public static Syntax syntax(Option<?> option) {
        return call(option, "syntax", Syntax.class);
    }

    /** What a server takes from the same options as a run. */
    public static Conditions conditions(Setup setup) {
        return call(setup, "conditions", Conditions.class);
    }

    private static <T> T call(Object owner, String method, Class<T> result, Object... arguments) {
        MethodType type = methodType(
                result, Stream.of(arguments).<Class<?>>map(Object::getClass).toList());
        try {
            return result.cast(MethodHandles.privateLookupIn(owner.getClass(), MethodHandles.lookup())
                    .bind(owner, method, type)
                    .invokeWithArguments(arguments));
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new LinkageError("the lab lacks a member that tuplock's modules need", e);
        }
    }
}
