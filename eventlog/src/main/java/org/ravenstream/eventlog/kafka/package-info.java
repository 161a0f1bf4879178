/** The log on Kafka and a schema registry. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.kafka;

import org.apiguardian.api.API;
