package io.dynamicpool.core.internal.registry;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds a similar id without a comparison with every other. Two texts that are one edit apart become equal when at most
 * one letter is left out of each, so an id is stored under the hash of each such form.
 */
final class IdIndex {

    /** Bounds the work for one id. Longer ids are found only if they differ in punctuation alone. */
    private static final int LONGEST_TEXT = 200;

    private final List<Map.Entry<String, IdSpelling>> ids = new ArrayList<>();
    private final Map<Integer, List<Integer>> positionsByForm = new HashMap<>();

    IdIndex(Collection<String> first) {
        for (String id : first) {
            add(id, IdSpelling.of(id));
        }
    }

    void add(String id, IdSpelling spelling) {
        for (int form : forms(spelling)) {
            positionsByForm.computeIfAbsent(form, key -> new ArrayList<>(1)).add(ids.size());
        }
        ids.add(Map.entry(id, spelling));
    }

    /** Of the similar ids, the one that was added first. */
    Optional<String> nearest(IdSpelling spelling) {
        int first = ids.size();
        for (int form : forms(spelling)) {
            for (int position : positionsByForm.getOrDefault(form, List.of())) {
                if (position < first && spelling.isNear(ids.get(position).getValue())) {
                    first = position;
                }
            }
        }
        return first < ids.size() ? Optional.of(ids.get(first).getKey()) : Optional.empty();
    }

    private static int[] forms(IdSpelling spelling) {
        String text = spelling.text();
        int shorter = text.length() > LONGEST_TEXT ? 0 : text.length();
        int[] forms = new int[shorter + 1];
        for (int at = 0; at < shorter; at++) {
            forms[at] = (text.substring(0, at) + text.substring(at + 1)).hashCode();
        }
        forms[shorter] = text.hashCode();
        return forms;
    }
}
