package org.ravenstream.exchange.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
                "epoch,step,global_step,loss\n0,0,0,1.5\n0,10,10,0.25\n1,3,2000,0.0001\n",
                "_step,trainer/global_step,train/loss\n0,0,1.5\n1,10,0.25\n2,2000,0.0001\n",
                "step,iter,loss\n0,0,1.5\n10,10,0.25\n2000,2000,0.0001\n",
                "step,train_loss_epoch,train_loss_step\n0,,1.5\n10,,0.25\n10,7,\n2000,,0.0001\n",
                "Step,a - loss,a - loss__MIN,a - loss__MAX\n0,1.5,1,2\n10,0.25,0,1\n2000,0.0001,0,1\n",
                "step,interval_loss,avg_val_loss_epoch,valLoss\n0,1.5,7,7\n10,0.25,7,7\n2000,0.0001,7,7\n",
                "step,part,loss\n0,train,1.5\n5,val,7\n10,train,0.25\n10,test,7\n2000,train,0.0001\n",
                "step,tag,value\n0,lr,7\n0,train/loss,1.5\n10,train/loss,0.25\n10,val/loss,7\n2000,train/loss,0.0001\n",
                "step,stage,loss\n0,warm,1.5\n10,warm,0.25\n2000,main,0.0001\n",
                "step,loss,val_loss\n0,NaN,7\n0,1.5,NaN\n10,0.25,NaN\n10,NaN,7\n2000,0.0001,NaN\n5,NaN,7\n",
                "step,loss,lr\n0,1.5,1\n10,0.25,1\n2000,0.0001,1\n2010,0.0",
                "step,loss\n0,1.5\n10,0.25\n2000,0.0001\n2010,1e-",
                "step,loss\n0,1.5\n10,0.25\n2000,0.0001\n2010,0.",
                "step,loss\n0,1.5\n10,0.25\n2000,1e-04\n2010,9.5",
                "loss,step\n1.5,0\n0.25,10\n0.0001,2000\n0.0002,2",
                "step,loss\n0,1.5\n10,0.25\n2000,0.0001\nMean,0.6\nMax,1.5\n",
                "step,loss\n0,tensor(1.5)\n10,\"tensor(0.25, device='cuda:0')\"\n2000,np.float32(1e-4)\n",
                "{\"log_history\":[{\"step\":0,\"loss\":1.5},{\"step\":10,\"loss\":0.25},{\"step\":10,\"eval_loss\":NaN},\n{\"step\":2000,\"loss\":1e-4},{\"step\":2000,\"train_loss\":7}]}",
                "{\"step\":0,\"loss\":1.5}\n{\"step\":10,\"loss\":0.25}\n{\"step\":2000,\"loss\":1e-4}\n{\"step\":2010,\"lo",
                "[{\"step\":0,\"loss\":1.5},{\"step\":10,\"loss\":0.25},{\"step\":2000,\"loss\":1e-4}]",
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
                "step,loss~1,tensor([1.5 2]) | 'tensor([1.5 2])' is not a number",
                "step,d_loss,g_loss~1,1,1 | which of the columns d_loss, g_loss is the loss",
                "step,loss,Loss~1,1,1 | --loss-column",
                ",loss~0,1 | --step-column",
                "step,mse,val_loss~1,1,1 | --loss-column",
                "step,loss~1,2~1,0.1~2,1~2,0.1 | its steps go back or repeat 2 times",
                "step,tag,value~1,d_loss,2~1,g_loss,1 | its column tag has d_loss, g_loss; choose with --where tag=VALUE",
                "step,tag,value~1,val/accuracy,2 | --where tag=",
                "seed,step,loss~0,1,2~0,2,1~1,1,2~1,2,1 | its column seed has 0, 1",
                "net,step,loss~small,1,2~large,1,1 | its column net has small, large",
                "step,iter,loss~1,5,1 | which of the columns step, iter is the step",
                "epoch,loss,val_loss~0,1,1 | as in --step-column epoch",
                "step,loss~1,2~Mean,2~3,1 | line 3: 'Mean' is not a whole number",
                "{~step~ | is not JSON",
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
        assertThat(new LossFile(file, Optional.of("1"), Optional.of("g_loss"), Map.of())
                        .read(false)
                        .points())
                .map(point -> point.step() + "=" + point.value())
                .containsExactly("3=NaN", "4=-Infinity");
        assertThat(new LossFile(Files.writeString(file, "0,2.5\n1,2\n"), Optional.of("1"), Optional.of("2"), Map.of())
                        .read(false)
                        .points())
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2,0.5\n4,0.25\n", "2;0,5\n4;0,25\n", "0,1\n2,0.5\n4,0.25\n", "a,b\n2,0.5\n4,0.25\n"})
    void aNumberIsAColumnsPlaceWithOrWithoutAHeader(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("loss.csv"), text);

        assertThat(new LossFile(file, Optional.of("1"), Optional.of("2"), Map.of())
                        .read(false)
                        .points())
                .map(point -> point.step() + "=" + point.value())
                .containsExactly("2=0.5", "4=0.25");
    }

    @Test
    void whereChoosesACurveAndTheNotesSayWhatWasTaken() throws IOException {
        Path file = Files.writeString(
                folder.resolve("loss.csv"),
                "seed,split,step,loss\n0,train,1,9\n1,train,1,8\n1,train,1,2\n1,val,1,7\n1,train,2,NaN\n1,tr");

        LossFile.Content content =
                new LossFile(file, Optional.empty(), Optional.empty(), Map.of("Seed", "1")).read(false);

        assertThat(content.points())
                .map(point -> point.step() + "=" + point.value())
                .containsExactly("1=2.0", "2=NaN");
        assertThat(content.notes())
                .containsExactly(
                        "took steps from the column step, and losses from loss",
                        "left out line 7, which is cut short",
                        "took only the lines with split=train",
                        "its steps go back, as in a resumed run, so later lines replace 1 earlier ones",
                        "left out val/loss; --scalars takes them by name, or all");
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
        assertThat(new LossFile(file, Optional.empty(), Optional.empty(), Map.of())
                        .read(false)
                        .points())
                .containsExactly(new LossFile.Point(10, 2.5, 1_700_000_000.5));
    }

    private List<String> read(String text, boolean isGrowing) throws IOException {
        return new LossFile(
                        Files.writeString(folder.resolve("loss.csv"), text),
                        Optional.empty(),
                        Optional.empty(),
                        Map.of())
                .read(isGrowing).points().stream()
                        .map(point -> point.step() + "=" + point.value())
                        .toList();
    }
}
