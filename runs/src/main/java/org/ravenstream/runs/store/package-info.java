/** The checkpoint store. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.runs.store;

import org.apiguardian.api.API;
