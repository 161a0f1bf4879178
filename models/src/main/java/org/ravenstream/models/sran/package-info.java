/** SRAN. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.sran;

import org.apiguardian.api.API;
