/** Datasets in the log, and their seals. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.runs.datasets;

import org.apiguardian.api.API;
