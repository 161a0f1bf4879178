package org.ravenstream.models.masked;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.models.masked.Question.Option;
import org.ravenstream.puzzles.Seeds;

class SetQuestionTest {
    @Test
    void optionsCountEverySetOfAnAllowedSizeOnce() {
        RandomGenerator random = Seeds.random(1);
        for (int trial = 0; trial < 200; trial++) {
            int everything = Attributes.everything(trial % Tokeniser.STRANDS);
            int[] others = {random.nextInt(everything + 1), trial % 3 == 0 ? 0 : random.nextInt(everything + 1)};
            int fewest = random.nextInt(1, 4);
            int most = random.nextInt(fewest, 10);
            Question question = new SetQuestion(everything, others, fewest, most, 0);

            assertThat(question.options().stream().collect(toMap(Option::code, option -> (long) option.count())))
                    .isEqualTo(IntStream.rangeClosed(1, everything)
                            .filter(set -> Integer.bitCount(set) >= fewest && Integer.bitCount(set) <= most)
                            .boxed()
                            .collect(groupingBy(question::codeOf, counting())));
        }
    }

    @Test
    void anOptionDrawsItsOwnSetsEvenly() {
        Question question = new SetQuestion(0b1111111, new int[] {0b0000111, 0b0011100}, 1, 9, 0);
        RandomGenerator random = Seeds.random(2);
        for (Option option : question.options()) {
            Map<Integer, Long> drawn = Stream.generate(() -> question.draw(option, random))
                    .limit(400L * option.count())
                    .collect(groupingBy(set -> set, counting()));

            assertThat(drawn).hasSize(option.count()).allSatisfy((set, times) -> {
                assertThat(question.codeOf(set)).isEqualTo(option.code());
                assertThat(times).isBetween(310L, 490L);
            });
        }
    }
}
