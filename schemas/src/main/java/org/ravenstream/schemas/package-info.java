/** The catalogue of topics. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.schemas;

import org.apiguardian.api.API;
