package org.ravenstream.embedded.broker;

import com.yammer.metrics.core.Meter;
import com.yammer.metrics.core.Metric;
import com.yammer.metrics.core.MetricName;
import com.yammer.metrics.core.MetricsRegistryListener;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;

/** A broker has hundreds of meters, each with a timer for moving averages that only JMX would show. Their counts go on. */
enum RateMeters implements MetricsRegistryListener {
    STOPPER;

    /** Also those that are yet to be made. */
    static void stop() {
        KafkaYammerMetrics.defaultRegistry().addListener(STOPPER);
    }

    @Override
    public void onMetricAdded(MetricName name, Metric metric) {
        if (metric instanceof Meter meter) {
            meter.stop();
        }
    }

    @Override
    public void onMetricRemoved(MetricName name) {}
}
