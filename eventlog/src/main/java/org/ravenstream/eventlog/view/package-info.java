/** Immutable views of the log, for whatever shows it. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.view;

import org.apiguardian.api.API;
