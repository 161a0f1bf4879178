package org.ravenstream.models.probe;

import com.google.common.primitives.Floats;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.optimisers.Adam;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;

/**
 * A biased softmax classifier, fitted by full-batch Adam on standardised features that are cached on the device.
 * Row i of the features is of the class i mod {@code classes}.
 *
 * @param checkEvery the test rows are scored after each such number of steps and at the end, and the best stands
 */
record Classifier(Session session, int classes, int steps, double rate, int checkEvery) {
    /** The test rows as the latest fit standardised them. */
    static final String TEST = "probe.test";

    private static final String TRAIN = "probe.train";
    private static final String TARGETS = "probe.targets";
    private static final double SMALLEST_DEVIATION = 1e-6;

    /** Fits on the first rows of one variable, and counts each class's correct rows of the other. */
    List<Integer> fit(String train, int trainRows, String test) {
        Graph standardise = trace -> {
            Tensor x = trace.variable(train).slice(0, 0, trainRows);
            Tensor mean = x.mean(0);
            Tensor deviation = x.minus(mean).square().mean(0).sqrt().atLeast(SMALLEST_DEVIATION);
            trace.keep(TRAIN, x.minus(mean).over(deviation));
            trace.keep(TEST, trace.variable(test).minus(mean).over(deviation));
            return List.of(deviation);
        };
        float[] deviations = session.run(standardise, Map.of()).get(0).values();
        if (!Float.isFinite(Floats.max(deviations))) {
            throw new ArithmeticException("a probed layer's activations turned NaN");
        }
        session.set(TARGETS, Array.tabulate(List.of(trainRows), row -> row % classes), false);

        Parameters parameters = new Parameters();
        Linear linear = Linear.of(parameters, "probe", deviations.length, classes, Initialiser.ZEROS);
        Adam adam = new Adam(parameters.toList(), rate, 0.999, 1e-8, 0);
        adam.parameters().forEach(parameter -> session.set(parameter.name(), Array.zeros(parameter.shape()), true));
        adam.state().forEach((name, shape) -> session.set(name, Array.zeros(shape), false));
        return optimise(linear, adam);
    }

    private List<Integer> optimise(Linear linear, Adam adam) {
        Graph update = trace -> {
            Tensor loss = linear.apply(trace.variable(TRAIN)).crossEntropy(trace.variable(TARGETS));
            List<Tensor> gradients = trace.gradients(
                    loss,
                    adam.parameters().stream()
                            .map(parameter -> parameter.in(trace))
                            .toList());
            adam.update(
                    parameter -> gradients.get(adam.parameters().indexOf(parameter)),
                    trace.input("step"),
                    trace.hostScalar("scale"));
            return List.of();
        };
        Graph predict = trace -> List.of(linear.apply(trace.variable(TEST)).argmax(-1));
        List<int[]> checks = new ArrayList<>();
        for (int step = 1; step <= steps; step++) {
            session.run(update, Map.of("step", Array.scalar(step), "scale", Array.scalar(1)));
            if (step % checkEvery == 0 || step == steps) {
                checks.add(correctByClass(session.run(predict, Map.of()).get(0).values()));
            }
        }
        return Ints.asList(Collections.max(
                checks, Comparator.comparing(correct -> IntStream.of(correct).sum())));
    }

    private int[] correctByClass(float[] predictions) {
        int[] correct = new int[classes];
        for (int row = 0; row < predictions.length; row++) {
            correct[row % classes] += predictions[row] == row % classes ? 1 : 0;
        }
        return correct;
    }
}
