/** The checkpoint store. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.eventlog.store;

import org.apiguardian.api.API;
