/** What networks for eight-choice puzzles share: the inferrers, the loss and the solver. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.choice;

import org.apiguardian.api.API;
