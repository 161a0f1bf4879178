package org.ravenstream.models.setmodel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.tensor.Array;

/** The questions for one pass of the background network. Many are alike, and those are asked once. */
final class Questions {
    static final String FACTS = "facts";
    static final String SITUATIONS = "situations";

    private final Map<Long, Integer> places = new HashMap<>(4096);
    private final List<Question> distinct = new ArrayList<>();

    /** Returns the row of the network's output that answers it. */
    int add(Question question) {
        // Multiplying by an odd number keeps different facts apart, and spreads them over the map.
        Integer known = places.putIfAbsent(question.facts() * 0x9E3779B97F4A7C15L, distinct.size());
        if (known != null) {
            return known;
        }
        distinct.add(question);
        return distinct.size() - 1;
    }

    Map<String, Array> inputs() {
        float[] told = new float[distinct.size() * Question.FACTS_TOLD];
        float[] situations = new float[distinct.size()];
        for (int i = 0; i < situations.length; i++) {
            long facts = distinct.get(i).facts();
            for (int fact = 0; fact < Question.FACTS_TOLD; fact++) {
                told[i * Question.FACTS_TOLD + fact] = Question.fact(facts, fact);
            }
            situations[i] = distinct.get(i).situation();
        }
        return Map.of(
                FACTS, Array.of(told, situations.length, Question.FACTS_TOLD),
                SITUATIONS, Array.of(situations, situations.length));
    }
}
