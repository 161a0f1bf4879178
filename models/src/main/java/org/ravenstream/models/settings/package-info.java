/** Typed, range-checked settings. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.settings;

import org.apiguardian.api.API;
