/** Datasets in the log, and their seals. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.datasets;

import org.apiguardian.api.API;
