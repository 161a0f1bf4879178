/** What an evaluator implements, and is given. */
@API(status = API.Status.STABLE)
package org.ravenstream.evaluators.api;

import org.apiguardian.api.API;
