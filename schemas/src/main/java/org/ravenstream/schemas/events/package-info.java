/** The events, generated from {@code events.avdl}. Their getters are public; their constructors grow with them. */
@API(status = API.Status.STABLE)
package org.ravenstream.schemas.events;

import org.apiguardian.api.API;
