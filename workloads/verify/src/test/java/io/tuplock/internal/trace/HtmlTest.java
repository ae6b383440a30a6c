package io.tuplock.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HtmlTest {
    @Test
    void textStaysText() {
        assertThat(Html.escape("<a b='&lt;' c=\"\">")).isEqualTo("&lt;a b=&#39;&amp;lt;&#39; c=&quot;&quot;&gt;");
    }
}
