package io.tuplock.internal.results;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import org.jspecify.annotations.Nullable;

/** Lets a file leave out exactly those components of a record that are marked {@link Nullable}. */
final class NullableComponents extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
        if (member instanceof AnnotatedParameter parameter
                && parameter.getDeclaringClass().isRecord()) {
            var component = parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
            if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                return JsonSetter.Value.forValueNulls(Nulls.SET);
            }
        }
        return super.findSetterInfo(member);
    }
}
