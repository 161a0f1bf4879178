/** A dataset, as plugins import it. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.datasets;

import org.apiguardian.api.API;
