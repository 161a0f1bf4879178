package org.ravenstream.exchange.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.puzzles.InvalidInputException;

class ScalarColumnsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ",step,loss,lr,timestamp~0,1,9,0.5,7~1,2,9,inf,8~ | {lr=1=0.5 2=Infinity}",
                "step;loss;Grad Norm~1;0,5;1,5~;;~step;loss;Grad Norm~2;0,5;2~Mean;1;1~ | {Grad Norm=1=1.5 2=2.0}",
                "step,loss,val_loss~1,9,None~1,,3~2,9,~ | {val_loss=1=3.0}",
                "step,loss,lr~1,9,1~2,9,2~3,9,3~2,8,5~ | {lr=1=1.0 2=5.0}",
                "step,loss,epoch~1,9,0~1,,0~1,,0~2,9,1~2,,1~2,,1~ | {epoch=1=0.0 2=1.0}",
                "step,loss,lr~1,9,1e-4~2,9,9.5 | {lr=1=1.0E-4}",
                "step,lr,loss~1,1,0.5~2,2,0. | {lr=1=1.0}",
                "step,part,loss,acc~1,train,9,1~1,val,8,2~2,train,7,3~ | {acc=1=1.0 2=3.0, val/acc=1=2.0, val/loss=1=8.0}",
                "step,part,loss,acc~1,train,9,1~2,val,,2~ | {acc=1=1.0, val/acc=2=2.0}",
                "step,stage,loss,lr~1,warm,9,1~2,main,9,2~ | {lr=1=1.0 2=2.0}",
                "step,tag,value~1,lr,1~1,train/loss,9~2,lr,2~2,val/loss,3~ | {lr=1=1.0 2=2.0, val/loss=2=3.0}",
                "{\"step\":1,\"loss\":9,\"=a\":NaN}~{\"step\":2,\"b\":null}~{\"step\":3,\"b\":2}~ | {=a=1=NaN, b=3=2.0}"
            })
    void everyOtherColumnOrTagIsAScalar(String text, String scalars) throws IOException {
        assertThat(textOf(read(text, "all", false))).isEqualTo(scalars);
    }

    @Test
    void theNotesSayWhatWasTakenAndLeft() throws IOException {
        String text = "step,loss,lr,grad_norm,host~1,9,1,2,a~";

        assertThat(read(text, "", false).scalars()).isEmpty();
        assertThat(read(text, "Grad Norm,loss", false).notes())
                .endsWith("took the scalars grad_norm", "left out lr, host; --scalars takes them by name, or all");
        assertThat(read(text, "all", false).notes())
                .endsWith(
                        "left out host: line 2: 'a' is not a number; mend or remove that line",
                        "took the scalars lr, grad_norm");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "step,loss,lr~1,9,1~ | has no scalar 'a'; give --scalars some of lr",
                "step,loss,a~1,9,1~2,9,x~ | cannot take a: line 3: 'x' is not a number",
                "step,loss,a~1,0.5,\"1,234\"~ | these and the losses have both points and commas",
                "step,loss,a,a~1,9,1,2~ | several columns have that name",
                "step,loss,a~1,9,1~1,,2~2,9,1~2,,2~ | its steps go back or repeat"
            })
    void aNamedScalarThatCannotBeTakenIsRefused(String text, String cause) {
        assertThatThrownBy(() -> read(text, "a", false))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aGrowingFileMayNotHaveAScalarYet() throws IOException {
        LossFile.Content content = read("step,loss,lr,val~1,9,1,~2,9,2,0.", "lr,val", true);

        assertThat(textOf(content)).isEqualTo("{lr=1=1.0}");
        assertThat(content.notes()).contains("has no values of val yet");
    }

    @Test
    void whereChoosesTheRunOfAllScalarsButOnlyTheLossAmongTags() throws IOException {
        Path file = write("seed,step,tag,value~0,1,d_loss,1~0,1,g_loss,2~1,1,d_loss,3~1,1,g_loss,4~");

        assertThat(textOf(new LossFile(
                                file,
                                Optional.empty(),
                                Optional.empty(),
                                Map.of("seed", "1", "tag", "d_loss"),
                                List.of("all"))
                        .read(false)))
                .isEqualTo("{g_loss=1=4.0}");
    }

    @Test
    void aColumnNamedLossNeverReplacesTheChosenOne() throws IOException {
        LossFile.Content content = new LossFile(
                        write("step,loss,mse~1,2,3~"), Optional.empty(), Optional.of("mse"), Map.of(), List.of("all"))
                .read(false);

        assertThat(Maps.transformValues(content.all(), ImportedRuns::text))
                .isEqualTo(Map.of("loss", "1=3.0", "logged/loss", "1=2.0"));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("log.csv"), text.replace('~', '\n'));
    }

    private LossFile.Content read(String text, String names, boolean isGrowing) throws IOException {
        return new LossFile(
                        write(text),
                        Optional.empty(),
                        Optional.empty(),
                        Map.of(),
                        Splitter.on(',').omitEmptyStrings().splitToList(names))
                .read(isGrowing);
    }

    private static String textOf(LossFile.Content content) {
        return new TreeMap<>(Maps.transformValues(content.scalars(), ImportedRuns::text)).toString();
    }
}
