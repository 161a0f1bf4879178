/** A run as one file. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.exchange.archive;

import org.apiguardian.api.API;
