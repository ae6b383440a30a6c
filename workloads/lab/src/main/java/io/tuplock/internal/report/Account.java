package io.tuplock.internal.report;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.results.Results;

/** What a study has to say of its results. In text it stands for the usual report, and on a page it comes before it. */
public interface Account {
    Account NONE = (results, document) -> {};

    void write(Results results, Document document);
}
