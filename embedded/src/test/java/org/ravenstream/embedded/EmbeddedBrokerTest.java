package org.ravenstream.embedded;

import java.io.IOException;
import java.nio.file.Path;
import org.ravenstream.embedded.broker.Broker;
import org.ravenstream.embedded.broker.Ports;

class EmbeddedBrokerTest extends BrokerContract {
    private Broker broker;

    @Override
    String startBroker(Path directory, Ports ports) throws IOException {
        broker = new Broker(directory, ports);
        return ports.bootstrap();
    }

    @Override
    void stopBroker() {
        broker.close();
    }
}
