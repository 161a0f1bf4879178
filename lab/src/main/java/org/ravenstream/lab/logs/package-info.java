/** Reads what users' own training loops have written to a data directory. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.lab.logs;

import org.apiguardian.api.API;
