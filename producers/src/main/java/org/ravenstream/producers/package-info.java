/** Streams and seals generated datasets. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.producers;

import org.apiguardian.api.API;
