/** A control that is blind to a puzzle's context. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.blind;

import org.apiguardian.api.API;
