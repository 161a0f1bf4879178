/** The evaluators that runs wait for. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.evaluators.builtin;

import org.apiguardian.api.API;
