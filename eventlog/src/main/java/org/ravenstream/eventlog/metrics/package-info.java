/** The name of a figure, as plugins import it. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.metrics;

import org.apiguardian.api.API;
