/** Imports RAVEN, I-RAVEN and PGM. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.exchange.puzzles;

import org.apiguardian.api.API;
