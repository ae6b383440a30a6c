package io.tuplock.internal.verify;

import io.tuplock.variant.ForwardingVariant;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Variant;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds state that a variant keeps in its own fields. The search takes steps that share only such state to commute. */
final class HiddenState {
    private HiddenState() {}

    /** The names of the fields that can be assigned, or whose type is made to be changed. */
    static List<String> fieldsOf(Variant variant) {
        List<String> names = new ArrayList<>();
        for (Class<?> type = variant.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic() && mayChange(field) && !holdsParameter(variant, field)) {
                    names.add(field.getName());
                }
            }
        }
        if (variant instanceof ForwardingVariant forwarding) {
            names.addAll(fieldsOf(forwarding.base()));
        }
        return names;
    }

    /** Whether {@link Variant#policies} gives the field a plain value, as it does before any backend runs. */
    private static boolean holdsParameter(Variant variant, Field field) {
        if (Modifier.isStatic(field.getModifiers())
                || !(field.getType().isPrimitive() || field.getType() == String.class)) {
            return false;
        }
        try {
            Constructor<? extends Variant> constructor = variant.getClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            field.setAccessible(true);
            Variant fresh = constructor.newInstance();
            Object before = field.get(fresh);
            fresh.policies(Parameters.none());
            return !Objects.equals(before, field.get(fresh));
        } catch (ReflectiveOperationException noFreshOne) {
            return false;
        }
    }

    private static boolean mayChange(Field field) {
        Class<?> type = field.getType();
        return !Modifier.isFinal(field.getModifiers())
                || type.isArray()
                || Map.class.isAssignableFrom(type)
                || Collection.class.isAssignableFrom(type)
                || ThreadLocal.class.isAssignableFrom(type)
                || type.getPackageName().startsWith("java.util.concurrent.");
    }
}
