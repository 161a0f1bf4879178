package org.ravenstream.exchange.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;

class LossFileTest {
    private static final List<String> CLEAN = List.of("0=1.5", "10=0.25", "2000=1.0E-4");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "step,loss\n0,1.5\n10,0.25\n2000,0.0001",
                "Wall time,Step,Value\n1.7e9,0,1.5\n1.7e9,10,0.25\n1.7e9,2000,1e-4\n",
                ",step,lr,train/loss,val/loss\n0,0.0,1,1.5,9\n1,5.0,1,,9\n2,10.0,1,0.25,\n3,2000.0,1,1E-04,\n",
                "\uFEFFsep=;\r\nSTEP;LOSS\r\n0;1,5\r\n\r\n10;0,25\r\n;\r\n2000;1,00E-04\r\n",
                "Step,,\nMy \"first run\n\n\"step\", \"loss\",\n0,\"1,5\",\n10, 25e-2,\n2000,\"0,0001\",\n",
                "iter\tmse_loss\r0\t1.5\r10\t0.25\r2000\t0.0001\r",
                "step,loss\n0,1.5\n10,7\n20,7\nstep,loss\n10,0.25\n2000,0.0001\n"
            })
    void filesAsPeopleSaveThemGiveTheCleanCurve(String text) throws IOException {
        assertThat(read(text, false)).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "step,loss~0,1,5 | line 2: this has 3 fields, and the header 2; if commas also mark decimals",
                "title~step;loss~~1.000;1 | line 4: the step 1.000 could have a decimal mark or a thousands separator",
                "step,loss~1.5,1 | '1.5' is not a whole number of steps",
                "step,loss~1,tensor(1.5) | 'tensor(1.5)' is not a number",
                "step,d_loss,g_loss~1,1,1 | which of the columns step, d_loss, g_loss is the loss",
                "step,loss,Loss~1,1,1 | --loss-column",
                ",loss~0,1 | --step-column",
                "step,mse,val_loss~1,1,1 | --loss-column",
                "step,tag,value~1,loss,2~1,lr,0.1~2,loss,1~2,lr,0.1 | its steps go back or repeat 2 times",
                "step,loss~1,\"1,234\"~2,999.5 | line 3: the losses have both points and commas",
                "step,loss~1,\"2 | quotation mark"
            })
    void whatIsAmbiguousIsNamed(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('~', '\n'), false))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void columnsCanBeNamedOrNumbered() throws IOException {
        Path file = Files.writeString(folder.resolve("loss.csv"), ",d_loss,G Loss\n3,1,nan\n4,1,-inf\n");
        assertThat(new LossFile(file, Optional.of("1"), Optional.of("g_loss")).read(false))
                .map(point -> point.step() + "=" + point.loss())
                .containsExactly("3=NaN", "4=-Infinity");
        assertThat(new LossFile(Files.writeString(file, "0,2.5\n1,2\n"), Optional.of("1"), Optional.of("2"))
                        .read(false))
                .hasSize(2);
    }

    @Test
    void aGrowingFileGivesOnlyWholeLinesWhereverItIsCut() throws IOException {
        String text = "step,loss\n0,1.5\n10,0.25\n2000,0.0001\n";
        for (int cut = "step,loss\n".length(); cut <= text.length(); cut++) {
            String written = text.substring(0, cut);
            assertThat(read(written, true))
                    .isEqualTo(CLEAN.subList(0, CharMatcher.is('\n').countIn(written) - 1));
        }
    }

    @Test
    void anyCurveSurvivesAnyDialect() throws IOException {
        RandomGenerator random = Seeds.random(1);
        for (int trial = 0; trial < 200; trial++) {
            String delimiter = List.of(",", ";", "\t").get(random.nextInt(3));
            String end = List.of("\n", "\r\n", "\n\n").get(random.nextInt(3));
            String quote = random.nextBoolean() ? "\"" : "";
            char mark = random.nextBoolean() && !(delimiter + quote).equals(",") ? ',' : '.';
            StringBuilder text = new StringBuilder("Loss" + delimiter + "Step" + end);
            List<String> expected = new ArrayList<>();
            for (long step = random.nextInt(3); step < 100_000; step += random.nextInt(1, 20_000)) {
                String loss = String.valueOf(random.nextGaussian() * Math.pow(10, random.nextInt(-9, 9)));
                text.append(quote + loss.replace('.', mark) + quote + delimiter + step + end);
                expected.add(step + "=" + loss);
            }
            assertThat(read(text.toString(), false)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1700000000.5", "1700000000500"})
    void aTimeMayBeInSecondsOrMilliseconds(String time) throws IOException {
        Path file = Files.writeString(folder.resolve("loss.csv"), "step,value,timestamp\n10,2.5," + time);
        assertThat(new LossFile(file, Optional.empty(), Optional.empty()).read(false))
                .containsExactly(new LossFile.Point(10, 2.5, 1_700_000_000.5));
    }

    private List<String> read(String text, boolean isGrowing) throws IOException {
        return new LossFile(Files.writeString(folder.resolve("loss.csv"), text), Optional.empty(), Optional.empty())
                .read(isGrowing).stream()
                        .map(point -> point.step() + "=" + point.loss())
                        .toList();
    }
}
