/** Reads and writes typed events. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog;

import org.apiguardian.api.API;
