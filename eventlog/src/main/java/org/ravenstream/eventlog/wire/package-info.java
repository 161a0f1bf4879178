/** Avro in the Confluent wire format, and the registry's client. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.wire;

import org.apiguardian.api.API;
