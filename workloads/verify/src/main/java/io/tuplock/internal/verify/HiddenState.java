package io.tuplock.internal.verify;

import io.tuplock.internal.plugin.VariantName;
import io.tuplock.variant.ForwardingVariant;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantState;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds state that a variant keeps outside its runtime: in whatever can be reached from it and its policies, and in the
 * static fields of their classes. The search takes steps that share only such state to commute.
 */
final class HiddenState {
    /** These run before any backend does, so what only they assign is a setting. */
    private static final Set<String> SETTING_UP = Set.of("<init>", "<clinit>", "policies");

    private static final Set<Class<?>> HARMLESS = Set.of(VariantState.class, Parameters.class, VariantName.class);
    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun)\\..*");
    private static final Pattern JDK_CONSTANT = Pattern.compile(
            "java\\.lang\\.(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Class)|java\\.(time|math)\\..*"
                    + "|java\\.util\\.(regex\\.Pattern|Locale|Optional(Int|Long|Double)|.*Comparator.*)");

    private final Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Class<?>> classes = new HashSet<>();
    private final Set<String> names = new LinkedHashSet<>();
    private final Set<Field> assignable = new LinkedHashSet<>();
    /** The names of the fields that the classes' code assigns once backends run. */
    private final Set<String> assigned = new HashSet<>();

    private boolean sawAllCode = true;

    private HiddenState() {}

    /** The names of the fields and captured variables that are assigned as it runs, or whose value can be changed. */
    static List<String> fieldsOf(Variant variant) {
        HiddenState found = new HiddenState();
        found.visit(variant.policies(Parameters.none()), variant.name());
        found.visit(variant, variant.name());
        found.assignable.stream().filter(found::isAssigned).forEach(field -> found.names.add(field.getName()));
        return new ArrayList<>(found.names);
    }

    private void visit(@Nullable Object value, String name) {
        if (value == null || HARMLESS.contains(value.getClass()) || !reached.add(value)) {
            return;
        }
        Class<?> type = value.getClass();
        if (value instanceof Policies all) {
            Stream.of(
                            all.waiting(),
                            all.granting(),
                            all.waking(),
                            all.pruning(),
                            all.placement(),
                            all.commit(),
                            all.events())
                    .forEach(policy -> visit(policy, name));
        } else if (value instanceof Optional<?> optional) {
            visit(optional.orElse(null), name);
        } else if (type.getName().startsWith("java.util.ImmutableCollections")) {
            (value instanceof Map<?, ?> map ? map.values() : (Collection<?>) value).forEach(each -> visit(each, name));
        } else if (type.isArray() || isJdks(type)) {
            if (!(value instanceof Enum
                    || type.isHidden()
                    || JDK_CONSTANT.matcher(type.getName()).matches())) {
                names.add(name);
            }
        } else {
            visitFields(value, name);
        }
    }

    private void visitFields(Object value, String name) {
        for (Class<?> type = value.getClass(); !isJdks(type); type = type.getSuperclass()) {
            visitClass(type);
            visitDeclared(type, value);
        }
        if (value instanceof Collection || value instanceof Map || value instanceof ThreadLocal) {
            names.add(name); // A subclass of one of the JDK's.
        } else if (value instanceof ForwardingVariant forwarding) {
            visit(forwarding.base(), name);
        }
    }

    /** Reads a class's code, and then that of every class of the variant's own which it calls or names a field of. */
    private void visitClass(Class<?> type) {
        if (type.isHidden()) {
            // A lambda is named after the class that has its code.
            visitClass(type, type.getName().substring(0, type.getName().indexOf("$$Lambda")));
        } else if (!isJdks(type) && !HARMLESS.contains(type) && classes.add(type)) {
            visitDeclared(type, null);
            readCode(type);
        }
    }

    /** The fields of an object, or with null the static ones. */
    private void visitDeclared(Class<?> type, @Nullable Object owner) {
        for (Field field : type.getDeclaredFields()) {
            boolean isStatic = Modifier.isStatic(field.getModifiers());
            if (isStatic != (owner == null) || (isStatic && field.isSynthetic())) {
                continue;
            }
            if (!Modifier.isFinal(field.getModifiers())) {
                assignable.add(field);
            }
            try {
                field.setAccessible(true);
                visit(field.get(owner), nameOf(field));
            } catch (IllegalAccessException | RuntimeException closed) {
                names.add(nameOf(field));
            }
        }
    }

    private void visitClass(Class<?> user, String name) {
        try {
            Class<?> used = Class.forName(name.replace('/', '.'), false, user.getClassLoader());
            if (!isOurs(user) && Objects.equals(sourceOf(used), sourceOf(user))) {
                visitClass(used);
            }
        } catch (ClassNotFoundException e) {
            sawAllCode = false;
        }
    }

    private void readCode(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            if (in == null) {
                sawAllCode = false;
                return;
            }
            ClassNode code = new ClassNode();
            new ClassReader(in.readAllBytes()).accept(code, 0);
            for (MethodNode method : code.methods) {
                for (AbstractInsnNode step : method.instructions) {
                    if (step instanceof FieldInsnNode access) {
                        if (isAssignment(access) && !isSetting(code, method, access)) {
                            assigned.add(access.name);
                        }
                        visitClass(type, access.owner);
                    } else if (step instanceof MethodInsnNode call && !call.owner.startsWith("[")) {
                        visitClass(type, call.owner);
                    }
                }
            }
        } catch (IOException | IllegalArgumentException unreadable) {
            sawAllCode = false;
        }
    }

    private static boolean isAssignment(FieldInsnNode access) {
        return access.getOpcode() == Opcodes.PUTFIELD || access.getOpcode() == Opcodes.PUTSTATIC;
    }

    /** A constructor may run at any time, so it sets only its own object's fields. Each database calls policies. */
    private static boolean isSetting(ClassNode code, MethodNode method, FieldInsnNode put) {
        return SETTING_UP.contains(method.name)
                && put.owner.equals(code.name)
                && (put.getOpcode() == Opcodes.PUTFIELD || method.name.equals("<clinit>"));
    }

    private boolean isAssigned(Field field) {
        return !sawAllCode || assigned.contains(field.getName());
    }

    /** The code of a built-in variant is read, but not that of the engine which it calls. */
    private static boolean isOurs(Class<?> type) {
        return !type.isHidden() && Objects.equals(sourceOf(type), sourceOf(Variant.class));
    }

    private static @Nullable CodeSource sourceOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource();
    }

    private static boolean isJdks(Class<?> type) {
        return JDK.matcher(type.getName()).matches();
    }

    private static String nameOf(Field field) {
        return field.getDeclaringClass().isHidden()
                ? "a captured " + field.getType().getSimpleName()
                : field.getName().replaceFirst("^val\\$", "");
    }
}
