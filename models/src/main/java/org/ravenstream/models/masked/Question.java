package org.ravenstream.models.masked;

import java.util.List;
import java.util.random.RandomGenerator;

/** The choice of one hidden token. Tokens that the network cannot tell apart share an option. */
interface Question {
    /**
     * Some tokens. The logit of each is the sum of three of the terms that the network emits for the row.
     *
     * @param code which tokens they are, in the question's own terms
     * @param count how many they are
     */
    record Option(int code, int count, int first, int second, int third) {}

    List<Option> options();

    /** The code of the option that a token belongs to. */
    int codeOf(int token);

    /** One of an option's tokens, each as likely as the others. */
    int draw(Option option, RandomGenerator random);
}
