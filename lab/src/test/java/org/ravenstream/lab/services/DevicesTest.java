package org.ravenstream.lab.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.CudaDriver;
import org.ravenstream.models.torch.Gpu;
import org.ravenstream.puzzles.InvalidInputException;

class DevicesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "auto | 0 | false | cpu",
                "auto | 2 | false | cpu",
                "AUTO | 2 | true | cuda:0 cuda:1",
                "cpu | 2 | true | cpu",
                "cuda | 2 | true | cuda:0",
                "CUDA:1, cpu, cuda:1 | 2 | true | cuda:1 cpu"
            })
    void devicesAreChosenFromThoseThatWork(String asked, int gpus, boolean hasCuda, String chosen) {
        assertThat(Devices.choose(Devices.parse(asked), driverWith(gpus), hasCuda)
                        .names())
                .containsExactly(chosen.split(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cuda | 0 | false | there is no cuda:0, since NVIDIA's driver is absent",
                "cuda:2 | 2 | true | there is no cuda:2; give one of cuda:0, cuda:1",
                "cuda | 1 | false | run raven setup cuda",
                "mps | 1 | true | 'mps' is not a device"
            })
    void aDeviceThatIsNotThereIsAnErrorAndNeverAFallback(String asked, int gpus, boolean hasCuda, String message) {
        assertThatThrownBy(() -> Devices.choose(Devices.parse(asked), driverWith(gpus), hasCuda))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    private static CudaDriver driverWith(int gpus) {
        return new CudaDriver(
                IntStream.range(0, gpus)
                        .mapToObj(i -> new Gpu(Device.cuda(i), "A100", 8, 0))
                        .toList(),
                Optional.empty());
    }
}
