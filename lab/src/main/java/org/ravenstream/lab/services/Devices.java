package org.ravenstream.lab.services;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.CudaBuild;
import org.ravenstream.models.torch.CudaDriver;
import org.ravenstream.models.torch.Gpu;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The devices that a command's trainers and samplers compute on.
 *
 * @param named whether the user named them, rather than leaving it to {@code auto}
 */
public record Devices(List<Device> all, boolean named) {
    public static final Devices NONE = new Devices(List.of(), false);

    public static final Devices CPU = new Devices(List.of(Device.CPU), false);

    private static final Pattern GPU = Pattern.compile("cuda(?::(\\d{1,4}))?");

    /** Reads {@code --device}: empty for {@code auto}. */
    public static List<Device> parse(String text) {
        if (text.strip().equalsIgnoreCase("auto")) {
            return List.of();
        }
        return Splitter.on(',')
                .trimResults()
                .splitToStream(text.toLowerCase(Locale.ROOT))
                .map(Devices::device)
                .distinct()
                .toList();
    }

    private static Device device(String name) {
        Matcher gpu = GPU.matcher(name);
        if (gpu.matches()) {
            return Device.cuda(gpu.group(1) == null ? 0 : Integer.parseInt(gpu.group(1)));
        }
        if (!name.equals(Device.CPU.name())) {
            throw new InvalidInputException(
                    "--device: '" + name + "' is not a device; give auto, cpu, cuda, or a list like cuda:0,cuda:1");
        }
        return Device.CPU;
    }

    /** Takes the wanted devices or, if none are named, every GPU that libtorch can use, and otherwise the CPU. */
    public static Devices choose(List<Device> wanted, CudaDriver driver, boolean libtorchHasCuda) {
        List<Device> present = driver.gpus().stream().map(Gpu::device).toList();
        if (wanted.isEmpty()) {
            return new Devices(!present.isEmpty() && libtorchHasCuda ? present : List.of(Device.CPU), false);
        }
        for (Device device : wanted) {
            if (!device.isCpu() && !present.contains(device)) {
                throw new InvalidInputException("--device: there is no " + device
                        + (present.isEmpty()
                                ? ", since "
                                        + driver.fault()
                                                .map(Devices::describeFault)
                                                .orElse("NVIDIA's driver is absent or reports no GPU; check nvidia-smi")
                                        + ", or give --device cpu"
                                : "; give one of " + Joiner.on(", ").join(present)));
            }
            if (!device.isCpu() && !libtorchHasCuda) {
                throw new InvalidInputException("--device: this libtorch cannot use " + device + "; "
                        + cureFor(driver.gpus().get(device.index())));
            }
        }
        return new Devices(wanted, true);
    }

    public static String describeFault(String fault) {
        return "NVIDIA's driver fails (" + fault + "); check nvidia-smi";
    }

    /** How to come by a libtorch for this card. */
    public static String cureFor(Gpu gpu) {
        return "give --pytorch a Python whose PyTorch is built for CUDA"
                + (CudaBuild.runsOn(gpu) ? ", or run raven setup cuda" : " and has kernels for a " + gpu.name());
    }

    public List<String> names() {
        return all.stream().map(Device::name).toList();
    }
}
