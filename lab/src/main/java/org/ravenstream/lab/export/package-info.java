/** Reads a run's results back for files. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.lab.export;

import org.apiguardian.api.API;
