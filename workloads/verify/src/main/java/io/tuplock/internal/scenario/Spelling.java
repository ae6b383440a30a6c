package io.tuplock.internal.scenario;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Constants as scenarios and schedule files spell them: {@code FOR_KEY_SHARE} is {@code for-key-share}. */
public final class Spelling {
    private Spelling() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> Optional<E> find(E[] constants, String word) {
        String name = word.strip().toUpperCase(Locale.ROOT).replace('-', '_');
        return Arrays.stream(constants)
                .filter(constant -> constant.name().equals(name))
                .findFirst();
    }
}
