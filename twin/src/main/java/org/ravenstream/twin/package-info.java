/** The log in memory. A contract test holds it to the real broker, and no user ever gets it. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.twin;

import org.apiguardian.api.API;
