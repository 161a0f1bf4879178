/** The set model. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.setmodel;

import org.apiguardian.api.API;
