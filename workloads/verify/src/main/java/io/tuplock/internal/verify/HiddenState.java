package io.tuplock.internal.verify;

import io.tuplock.variant.ForwardingVariant;
import io.tuplock.variant.Variant;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Finds state that a variant keeps in its own fields. The search takes steps that share only such state to commute. */
final class HiddenState {
    private HiddenState() {}

    /** The names of the fields that can be assigned, or whose type is made to be changed. */
    static List<String> fieldsOf(Variant variant) {
        List<String> names = new ArrayList<>();
        for (Class<?> type = variant.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic() && mayChange(field)) {
                    names.add(field.getName());
                }
            }
        }
        if (variant instanceof ForwardingVariant forwarding) {
            names.addAll(fieldsOf(forwarding.base()));
        }
        return names;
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
