/** What decides a dataset, and the generator of GenRAVEN. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles.generator;

import org.apiguardian.api.API;
