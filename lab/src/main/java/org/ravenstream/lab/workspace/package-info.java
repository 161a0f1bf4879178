/** Finds and opens the log and the checkpoint store. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.lab.workspace;

import org.apiguardian.api.API;
